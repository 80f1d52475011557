# The releases that the current tree must work with: a name, and the commit to build it from.
# Stock is 0.1.0, which like Prime Agent has no tokens and no proof. Its SDK and wire are promised, and its homes are not.
stock: 93c004b60f5c6eb2a255925d1918b34e98652a8d
