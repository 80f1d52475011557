# The releases that the current tree must work with: a name, and the commit to build it from.
# Stock is 0.1.0, which like Prime Agent has no tokens and no proof. Its SDK and wire are promised, and its homes are not.
stock: 264bfd149b34dd2bf394dec06ad7a50ea7784799
0.2.0: d68b59b93d3561ff3ed6f2a152c1abb03ae18249
0.3.0: 39376a22407ffeb3f211e5bf92120639547edee6
