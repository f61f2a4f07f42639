import { compile } from 'html-to-text'

const line = { leadingLineBreaks: 1, trailingLineBreaks: 1 }

/** A table's row is one line, with tabs between its cells. Struck-out words are no part of the record. */
export const htmlText = compile({
  wordwrap: false,
  formatters: {
    cell(element, walk, builder) {
      const isOneParagraph = element.children.length === 1 && element.children[0]?.name === 'p'
      walk((isOneParagraph ? element.children[0]?.children : undefined) ?? element.children, builder)
      builder.addLiteral('\t')
    },
  },
  selectors: [
    ...['s', 'strike', 'del', 'img', 'title'].map((selector) => ({ selector, format: 'skip' })),
    ...[1, 2, 3, 4, 5, 6].map((level) => ({
      selector: `h${level}`,
      options: { uppercase: false, leadingLineBreaks: 2, trailingLineBreaks: 1 },
    })),
    { selector: 'p', options: line },
    { selector: 'a', format: 'inline' },
    { selector: 'ul', options: { ...line, itemPrefix: '- ' } },
    { selector: 'ol', options: line },
    { selector: 'tr', format: 'block', options: line },
    { selector: 'td', format: 'cell' },
    { selector: 'th', format: 'cell' },
  ],
})
