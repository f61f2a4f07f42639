import type { Span } from '../../shared/coding.ts'
import { sectionOf } from './sections.ts'

export interface Line extends Span {
  afterBlank: boolean
}

export const LIST_MARKER = /^(?:[#•·▪◦●*–—>-]+|\[ ?[xX]? ?\]|\(?\d{1,2}[.)](?!\d)|[a-z]\))\s*/

// Exports that turned line breaks into commas leave them where no typist would: beside a full stop or colon, after a
// space, or with no space before a capital or a list number.
const LOST_LINE_BREAK = /(?<=[:\s]),|(?<=(?<!\b[a-z]\.[a-z])\.),(?! [a-z])|,(?=\p{Lu}[\p{L} ]{2}|\d{1,2}\. )/gu
const MIN_WRAP_WIDTH = 48
const MAX_WRAP_WIDTH = 135

/** The width at which the note's lines were broken, or Infinity if they were not. */
function wrapWidth(lines: string[]): number {
  const lengths = lines
    .filter((line, i) => /^\p{Ll}/u.test(lines[i + 1] ?? '') && line.length >= MIN_WRAP_WIDTH)
    .map(({ length }) => length)
  const width = lengths.sort((a, b) => a - b)[Math.floor(lengths.length * 0.8)] ?? Number.POSITIVE_INFINITY
  return width <= MAX_WRAP_WIDTH ? width : Number.POSITIVE_INFINITY
}

function isWrapped(line: string, next: string, width: number): boolean {
  const isTableOrLabel = /[|\t]|:$/.test(line)
  if (!line || !next || isTableOrLabel || LIST_MARKER.test(next) || sectionOf(next.split(':', 1)[0] ?? '')) return false
  if (/(?:,|\b(?:of|and|or|with|for|to|the|no))$/.test(line)) return true
  if (/^\p{Ll}/u.test(next)) return line.length >= 35
  const nextWordLength = next.search(/\s|$/)
  return line.length + nextWordLength >= width - 4 && !/^[^.,]{1,30}:/.test(next)
}

/** The lines that the writer meant: hard wraps are joined, and line breaks that became commas are restored. */
export function logicalLines(text: string): Line[] {
  const physical = [...text.matchAll(/([^\S\r\n]*)([^\r\n]*)(?:\r\n?|\n|$)/g)].map((match) => ({
    start: match.index + (match[1]?.length ?? 0),
    content: match[2]?.trimEnd() ?? '',
  }))
  const width = wrapWidth(physical.map(({ content }) => content))
  const joined: Line[] = []
  let previous = ''
  for (const { start, content } of physical) {
    const open = joined.at(-1)
    const end = start + content.length
    if (open && isWrapped(previous, content, width)) open.end = end
    else if (content) joined.push({ start, end, afterBlank: !previous })
    previous = content
  }
  return joined.flatMap((line) => {
    const breaks = [...text.slice(line.start, line.end).matchAll(LOST_LINE_BREAK)].map(
      ({ index }) => line.start + index,
    )
    return [line.start - 1, ...breaks].map((at, i) => ({
      start: at + 1,
      end: breaks[i] ?? line.end,
      afterBlank: line.afterBlank && !i,
    }))
  })
}
