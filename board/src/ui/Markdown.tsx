import MarkdownIt from "markdown-it";
import { h, type ComponentChild } from "preact";
import { useMemo } from "preact/hooks";
import { isSafeURL, SafeLink } from "./SafeLink";

const parser = new MarkdownIt({ html: false, breaks: true, linkify: true });
// A file's name, such as main.rs, is no address.
parser.linkify.set({ fuzzyLink: false, fuzzyEmail: false });
// A link that fails this is left as it was typed, so that the reader sees where it points.
parser.validateLink = isSafeURL;

type Token = ReturnType<typeof parser.parse>[number];

// Emphasis nests without limit, and rendering is recursive.
const maxDepth = 40;

/** Builds nodes from the parser's tokens. No HTML is ever made, so none can be injected. */
export function Markdown({ text }: { text: string }) {
  const nodes = useMemo(() => render(parser.parse(text, {})), [text]);
  return <div class="markdown">{nodes}</div>;
}

function render(tokens: Token[]): ComponentChild[] {
  const open: { token: Token; siblings: ComponentChild[] }[] = [];
  let nodes: ComponentChild[] = [];
  for (const token of tokens) {
    if (token.level > maxDepth && token.nesting !== 0) continue;
    if (token.nesting === 1) {
      open.push({ token, siblings: nodes });
      nodes = [];
      continue;
    }
    const parent = token.nesting === -1 ? open.pop() : undefined;
    const node = parent ? container(parent.token, nodes) : leaf(token);
    nodes = parent?.siblings ?? nodes;
    nodes.push(node);
  }
  return nodes;
}

const attribute = (token: Token, name: string) => String(token.attrGet(name) ?? "");

function container(token: Token, children: ComponentChild[]): ComponentChild {
  switch (token.type) {
    case "link_open":
      return <SafeLink url={attribute(token, "href")}>{children}</SafeLink>;
    case "heading_open":
      // A review's headings are no part of the page's outline.
      return <p class="heading">{children}</p>;
    case "ordered_list_open":
      return <ol start={Number(token.attrGet("start") ?? 1)}>{children}</ol>;
    case "table_open":
      return <table tabIndex={0}>{children}</table>;
    default:
      return token.hidden ? children : h(token.tag, null, children);
  }
}

function leaf(token: Token): ComponentChild {
  switch (token.type) {
    case "inline":
      return render(token.children ?? []);
    case "code_inline":
      return <code>{token.content}</code>;
    case "fence":
    case "code_block":
      return <pre tabIndex={0}>{token.content}</pre>;
    case "softbreak":
    case "hardbreak":
      return <br />;
    case "hr":
      return <hr />;
    case "image":
      // Loading it would tell its host who is reading.
      return <SafeLink url={attribute(token, "src")}>Image: {token.content || attribute(token, "src")}</SafeLink>;
    default:
      return token.content;
  }
}
