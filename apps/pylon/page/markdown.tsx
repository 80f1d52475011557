import { Component, createContext, memo, type NamedExoticComponent, type ReactNode, useContext } from "react";
import ReactMarkdown, { type Components, type ExtraProps } from "react-markdown";
import rehypeHighlight from "rehype-highlight";
import remarkGfm from "remark-gfm";
import { Code } from "./transcript/code-block.js";
import type { CodeBlock } from "./transcript/sections.js";

/** Colouring more than this at once would hold up the page. */
const MAX_HIGHLIGHT_CHARS = 50_000;

// The plugin registers its grammars each time that it is attached, so it is attached once.
const highlight = rehypeHighlight();
const REMARK_PLUGINS = [remarkGfm];
const REHYPE_PLUGINS = [() => highlight];

interface Props {
  text: string;
  /** Definitions of links and footnotes from elsewhere in the same message. */
  definitions?: string;
  /** The code blocks that began before this text, and that go on after it. */
  firstCode?: CodeBlock;
  lastCode?: CodeBlock;
}

const Source = createContext<Props>({ text: "" });

function Link({ href, children }: { href?: string; children?: ReactNode }): ReactNode {
  return /^(https?:\/\/|mailto:)/i.test(href ?? "") ? (
    <a href={href} title={href} target="_blank" rel="noopener noreferrer">
      {children}
    </a>
  ) : (
    <span>{children}</span>
  );
}

function Pre({ node, children }: ExtraProps & { children?: ReactNode }): ReactNode {
  const { text, definitions = "", firstCode, lastCode } = useContext(Source);
  const { start, end } = node?.position ?? {};
  const isFirst = (start?.offset ?? 0) - definitions.length <= text.indexOf("\n");
  const isLast = (end?.offset ?? 0) - definitions.length >= text.trimEnd().length;
  return <Code whole={(isFirst && firstCode) || (isLast ? lastCode : undefined)}>{children}</Code>;
}

/** HTML stays text, only the web and mail are linked to, and an image is a link. */
const COMPONENTS: Components = {
  a: Link,
  img: ({ src, alt }) => <Link href={String(src)}>[image{alt && `: ${alt}`}]</Link>,
  input: ({ checked }) => <input type="checkbox" checked={checked} disabled aria-label={checked ? "Done" : "To do"} />,
  pre: Pre,
  table: ({ children }) => (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls by keyboard
    <table tabIndex={0}>{children}</table>
  ),
};

/** Text that is nested too deeply for the parser is shown as it is. */
class GuardedMarkdown extends Component<Props, { hasFailed: boolean }> {
  override state = { hasFailed: false };

  static getDerivedStateFromError(): { hasFailed: boolean } {
    return { hasFailed: true };
  }

  override render(): ReactNode {
    const { text, definitions = "" } = this.props;
    if (this.state.hasFailed) return <pre>{text}</pre>;
    const rehypePlugins = text.length > MAX_HIGHLIGHT_CHARS ? [] : REHYPE_PLUGINS;
    return (
      <Source value={this.props}>
        <ReactMarkdown remarkPlugins={REMARK_PLUGINS} rehypePlugins={rehypePlugins} components={COMPONENTS}>
          {definitions + text}
        </ReactMarkdown>
      </Source>
    );
  }
}

export const Markdown: NamedExoticComponent<Props> = memo((props) => <GuardedMarkdown {...props} />);
