import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { judge, narrowestRules } from "../src/index.js";
import { contextOf, run } from "./fixtures.js";

const RULES = {
  allow: ["read", "edit(src/**)", "execute(npm test *)", "execute(echo *)", "execute(cd *)", "execute(git status)"],
  ask: ["execute(npm publish *)", "edit(src/ask.ts)"],
  deny: ["execute(git push *)", "execute(git reset --hard *)", "edit(.env)", "read(.env)", "execute(./deploy.sh *)"],
};
const effectOf = (command, rules = RULES) => judge(rules, run(command), contextOf()).effect;

const CASES = {
  allow: [
    "npm test",
    "npm  'test' -- --grep \"a; git push\"",
    "npm test && git status | echo done; (npm test) & { echo a; }",
    "npm test # && git push",
    "npm test $FILE *.ts {a,b} ~/x",
    "npm test 2>&1 >/dev/null 3>&-",
    "npm test > src/log 2>> src/new/errors",
    "cd src && npm test > log",
    "(cd /etc); npm test > src/log",
    "if npm test; then echo a; else echo b; fi",
    "for f in a b; do npm test $f; done",
    "echo '$(git push)' <<'EOF'\n$(git push)\nEOF",
    "time npm test",
  ],
  unmatched: [
    ...["rm x", "npm testing", "npm", "git status -s", "./npm test", "/tmp/npm test", "npm test; rm x", "", "# a"],
    ...["npm test | tee x", "npm test\nrm x", "echo $(npm test)", "echo `npm test`", "echo <(npm test)"],
    ...["CI=1 npm test", "PATH=/tmp; npm test", "for PATH in /tmp; do npm test; done", "echo $((x))"],
    ...["npm() { echo; }; npm test", "sh -c 'npm test'", "env npm test", "command -v git push", "git log --grep push"],
    ...["npm test > log", "npm test >& log", "npm test &> log", "npm test > src/../log", "npm test > src/out/x"],
    ...["cd /etc && echo > src/x", "cd src; echo > log", "cd src || echo > log", "echo > ~/x", "{ echo; } > log"],
    ...["echo < /dev/tcp/example.com/80", "> src/x", "find . -exec wc {} +", "[ -f x ]", "bash build.sh"],
  ],
  ask: ["npm publish", "npm test && sudo npm publish", "echo > src/ask.ts"],
  deny: [
    ...["git push", "npm test && git push", "npm publish; git push", "git push $REMOTE", "git push &", "! git push"],
    ...[
      "'git' p\\ush",
      "g\"i\"t $'pu\\x73h'",
      "git \\\npush",
      "/usr/bin/git push",
      "git -C app -c a=b push",
      "A=1 git push",
    ],
    ...["echo $(git push)", 'echo "`git push`"', "echo >(git push)", "A=$(git push)", "echo $(( $(git push) ))"],
    ...["echo $" + "{x:-$(git push)}", "cat <<EOF\n$(git push)\nEOF", "cat <<< $(git push)", "[[ -n $(git push) ]]"],
    ...["f() { git push; }", "case a in a) git push;; esac", "while git push; do :; done", "export A=$(git push)"],
    ...["sh -c 'git push'", "/bin/bash -euo pipefail -lc 'a; git push'", 'sh -c "git push $X"', "bash <<< 'git push'"],
    ...[
      "bash <<EOF\ngit push\nEOF",
      "eval git push",
      "env -u A B=1 git push",
      "env -S 'git push'",
      "trap 'git push' 0",
    ],
    ...["sudo -u root -E git push", "sudo --user root nice -n5 nohup git push", "timeout -s KILL 5 git push"],
    ...["/usr/bin/time -f %e git push", "command git push", "exec git push", "echo a | xargs -n 1 git push"],
    ...["find . -exec echo {} \\; -execdir git push \\;", "flock lock -c 'git push'", "watch -n 1 'git push'"],
    ...["pnpm --filter app exec git push", "yarn exec git push", "uv --directory a run git push", "pnpm dlx git push"],
    ...["git submodule foreach git push", "git -C a submodule foreach --recursive 'git push || :'"],
    ...["su root -c 'git push'", "bash ./deploy.sh", "git $'push\\0'", "git push; echo 'open"],
    ...[
      "echo > .env",
      "echo >> src/env",
      "cd src && echo > ../.env",
      "sh -c 'echo > .env'",
      "cat < .env",
      "echo <> .env",
    ],
  ],
  doubt: [
    ...["$GIT push", "git $VERB", "git pus?", "git {push,pull}", "git pu[s]h", "$(echo git) push", "echo 'open", "if"],
    ...["echo a | sh", 'sh -c "$X"', "eval $X", "env $X", "xargs git", "xargs -I% sh -c %", "source <(echo a)"],
    ...["npm --prefix app publish", "git reset HEAD --hard", "/project/deploy.sh", "echo $(if)"],
    ...["echo > $FILE", "echo > .e*", "cd $X && echo > src/x", "pushd a; echo > src/x", "echo > .ENV"],
    ...["while echo > src/x; do cd a; done", "env -C a sh -c 'echo > src/x'", "echo > src/loop", "echo a\0"],
  ],
};

describe.each(Object.entries(CASES))("%s", (effect, commands) => {
  test.each(commands)("%j", (command) => expect(effectOf(command)).toBe(effect));
});

test("what cannot be read is in doubt only while a deny or ask rule could apply", () => {
  for (const command of ["$X test", "npm test 'open"]) {
    expect(effectOf(command, { allow: ["execute(*)"], deny: ["fetch"] })).toBe("unmatched");
    expect(effectOf(command, { allow: ["execute"] })).toBe("allow");
    expect(effectOf(command, { allow: ["execute"], ask: ["execute(rm *)"] })).toBe("doubt");
    expect(effectOf(command, { deny: ["execute"] })).toBe("deny");
  }
});

test("a rule for every command allows no substitution, assignment or redirection", () => {
  const rules = { allow: ["execute", "edit(src/**)"] };
  expect(effectOf("rm x | wc > src/log", rules)).toBe("allow");
  for (const command of ["echo $(date)", "CI=1 npm test", "echo > log"]) {
    expect(effectOf(command, rules)).toBe("unmatched");
  }
});

test.each([
  ["git * main", "git push origin main", "allow"],
  ["git * main", "git main", "unmatched"],
  ["npm run test:*", "npm run test:unit", "allow"],
  ["npm run test:*", "npm run test:unit --watch", "unmatched"],
  ["echo 'a b' \\*", "echo a\\ b '*'", "allow"],
  ["echo 'a b' \\*", "echo a\\ b *", "unmatched"],
])("execute(%s) for %s: %s", (pattern, command, effect) => {
  expect(effectOf(command, { allow: [`execute(${pattern})`] })).toBe(effect);
});

test("a verdict names its rule and the part that decided", () => {
  expect(judge(RULES, run("npm test && git push -f"), contextOf())).toEqual({
    effect: "deny",
    rule: { effect: "deny", text: "execute(git push *)" },
    reason: 'The deny rule execute(git push *) matches the command "git push -f".',
  });
  expect(judge(RULES, run("npm test > log"), contextOf()).reason).toBe('No edit rule allows the path "/project/log".');
});

test("a command past a limit is in doubt, and a long one below it is read", () => {
  const nested = (open, close, count) => `${open.repeat(count)}echo${close.repeat(count)}`;
  for (const command of [
    `echo ${"a".repeat(200_000)}`,
    nested("( ", " )", 20_000),
    nested("echo $(", ")", 300),
    nested('eval "$(', `)" ${"a".repeat(2000)}`, 20),
    "echo > src/a;".repeat(257),
    "echo;".repeat(1025),
    nested("env ", "", 20_000),
    nested("eval ", "", 20_000),
  ]) {
    expect(effectOf(command)).toBe("doubt");
  }
  expect(effectOf(`${"echo a && ".repeat(1023)}git push`)).toBe("deny");
  expect(effectOf(`echo ${"a".repeat(100_000)}`, { allow: [`execute(echo ${"*a".repeat(100)}b)`] })).toBe("unmatched");
});

describe("composed commands", () => {
  // Each piece carries what is true of it by construction, so the oracle parses nothing.
  const piece = (text, allowed, denied = false) => ({ text, allowed, denied });
  const quote = (text) => `'${text.replaceAll("'", `'"'"'`)}'`;
  const atom = fc.oneof(
    {
      weight: 4,
      arbitrary: fc.constantFrom(
        ...["npm test", "echo 'a; git push'", "git status", "echo >src/a"].map((text) => piece(text, true)),
      ),
    },
    fc.constantFrom(...["rm x", "git status -s", "A=1 npm test", "echo >log"].map((text) => piece(text, false))),
    fc.constantFrom(...["git push", "/bin/git 'push' -f", "echo >.env"].map((text) => piece(text, false, true))),
  );
  const joins = [
    ...["&&", "||", "|", ";", "&", "\n", "|&"].map((operator) => (a, b) => `${a} ${operator} ${b}`),
    (a, b) => `if ${a}; then ${b}; fi`,
    (a, b) => `until ${a}; do ${b}; done`,
    (a, b) => `case x in a) ${a};; *) ${b};; esac`,
    (a, b) => `( ${a} ) 2>&1 && { ${b}; }`,
  ];
  const hides = [
    (a) => `echo $( ${a} )`,
    (a) => `echo "a$( ${a} )"`,
    (a) => `npm test <( ${a} )`,
    (a) => `echo \${x:-$( ${a} )}`,
    (a) => `sh -c ${quote(a)}`,
    (a) => `env A=1 timeout 5 bash -lc ${quote(a)}`,
    (a) => `eval ${quote(a)}`,
  ];
  const { command } = fc.letrec((tie) => ({
    command: fc.oneof(
      { maxDepth: 4 },
      atom,
      {
        weight: 3,
        arbitrary: fc
          .tuple(fc.constantFrom(...joins), tie("command"), tie("command"))
          .map(([join, a, b]) => piece(join(a.text, b.text), a.allowed && b.allowed, a.denied || b.denied)),
      },
      fc.tuple(fc.constantFrom(...hides), tie("command")).map(([hide, a]) => piece(hide(a.text), false, a.denied)),
    ),
  }));

  test("are allowed only if every part is, and denied if any is", () => {
    const seen = new Set();
    const property = fc.property(command, ({ text, allowed, denied }) => {
      const effect = effectOf(text);
      seen.add(effect);
      expect(effect).toBe(denied ? "deny" : allowed ? "allow" : "unmatched");
    });
    fc.assert(property, { seed: 16, numRuns: 600 });
    expect(seen.size).toBe(3);
  });

  test("are allowed by their narrowest rules, which allow no further word", () => {
    const word = fc.string({ unit: fc.constantFrom(..."a *?'\"\\$:;()=~é[{"), maxLength: 6 });
    const property = fc.property(fc.array(word, { maxLength: 4 }), (words) => {
      const text = ["tool", ...words].map(quote).join(" ");
      const { rules: allow } = narrowestRules(run(text), contextOf());
      expect(effectOf(text, { allow })).toBe("allow");
      expect(effectOf(`${text} more`, { allow })).toBe("unmatched");
      expect(effectOf(`${text}a`, { allow })).toBe("unmatched");
    });
    fc.assert(property, { seed: 16, numRuns: 300 });
  });
});
