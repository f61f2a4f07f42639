import type { Span } from '../../shared/coding.ts'

export interface Token extends Span {
  written: string
  lower: string
  isWord: boolean
}

// Ward shorthand (s/p, w/o, 2/2, w/) and numbers (37.4, 1,850) are single tokens.
const TOKEN =
  /(?:[a-z]\/)+[a-z](?![\p{L}\d])|2\/2(?![\d/])|w\/|\d{1,3},\d{3}(?!\d)|\d+\.\d+|[\p{L}\p{M}\d]+(?:['’]\p{L}{1,2}(?!\p{L}))?|([^\s\p{Cf}_*])/giu

export function tokenize(text: string, offset = 0): Token[] {
  const tokens: Token[] = []
  for (const match of text.matchAll(TOKEN)) {
    const [written, punctuation] = match
    const start = offset + match.index
    const lower = written.toLowerCase().replace('’', "'")
    tokens.push({ start, end: start + written.length, written, lower, isWord: punctuation === undefined })
  }
  return tokens
}
