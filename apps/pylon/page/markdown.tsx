import { Component, type ReactNode } from "react";
import ReactMarkdown, { type Components } from "react-markdown";
import rehypeHighlight from "rehype-highlight";
import remarkGfm from "remark-gfm";

// The plugin registers its grammars each time that it is attached, so it is attached once.
const highlight = rehypeHighlight();
const PLUGINS = { remarkPlugins: [remarkGfm], rehypePlugins: [() => highlight] };

function Link({ href, children }: { href?: string; children?: ReactNode }): ReactNode {
  return /^(https?:\/\/|mailto:)/i.test(href ?? "") ? (
    <a href={href} title={href} target="_blank" rel="noopener noreferrer">
      {children}
    </a>
  ) : (
    <span>{children}</span>
  );
}

/** HTML stays text, only the web and mail are linked to, and an image is a link. */
const COMPONENTS: Components = {
  a: Link,
  img: ({ src, alt }) => <Link href={String(src)}>[image{alt && `: ${alt}`}]</Link>,
};

/** Text that is nested too deeply for the parser is shown as it is. */
export class Markdown extends Component<{ text: string }, { hasFailed: boolean }> {
  override state = { hasFailed: false };

  static getDerivedStateFromError(): { hasFailed: boolean } {
    return { hasFailed: true };
  }

  override render(): ReactNode {
    const { text } = this.props;
    return this.state.hasFailed ? (
      <pre>{text}</pre>
    ) : (
      <ReactMarkdown {...PLUGINS} components={COMPONENTS}>
        {text}
      </ReactMarkdown>
    );
  }
}
