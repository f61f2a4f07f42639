import { CODE_PATTERN, undotted } from '../../shared/code.ts'
import type { Span } from '../../shared/coding.ts'
import { memoize } from '../../shared/memo.ts'
import type { CodeBook } from './code-book.ts'

/** A code, stem or range named in a note. The span is its place in the note's text, for a link to `from`. */
export interface CodeReference extends Span {
  from: string
  /** Equals `from` unless the reference is a range. */
  to: string
  /** Narrows the reference, as `with fifth or sixth character 5` does. Tested against a code without its dot. */
  only?: RegExp
  /** False for a code that only describes the condition: A15 in `with tuberculosis, any type in A15 (J65)`. */
  isTarget: boolean
}

const CODE = String.raw`${CODE_PATTERN}\b`
const REFERENCE = new RegExp(
  String.raw`(?<![\w.]|vitamin )(${CODE})(?:\.?(?:-{1,2} ?| - |-? to )(${CODE}))?(?:\.?-|\.(?= with))?`,
  'g',
)
const LIST_SEPARATOR = /^[,;]? ?(?:and |or )?$/

/** `1-4 or 6` as a character class. */
const anyOf = (listed: string): string => `[${listed.replace(/ or |, /g, '')}]`
const CHARACTERS = String.raw`\.?(\w(?:-\w)?\b(?:(?: or |, )\w\b)*)`

/** The ways in which the book narrows a list of codes, each with the pattern that it means. */
const QUALIFIERS: [RegExp, (listed: string) => string][] = [
  // The intent of a poisoning is its sixth character, or its fifth where the sixth is the placeholder.
  [
    new RegExp(`^fifth or six(?:th)? character ${CHARACTERS}`),
    (listed) => `^.{4}(?:.${anyOf(listed)}|${anyOf(listed)}X)`,
  ],
  [/^fifth to sixth characters (\d\d)/, (listed) => `^.{4}${listed}`],
  [new RegExp(`^(?:fifth|5th)[ -]character ${CHARACTERS}`), (listed) => `^.{4}${anyOf(listed)}`],
  [new RegExp(`^(?:sixth|6th)[ -]character ${CHARACTERS}`), (listed) => `^.{5}${anyOf(listed)}`],
  [new RegExp(`^(?:seventh|7th)[ -]character ${CHARACTERS}`), (listed) => `^.{6}${anyOf(listed)}`],
  [/^(open fracture) 7th character/, () => '^.{6}[BCEFHJMNQR]'],
  [/^final characters -(\d+)/, (listed) => `${listed}$`],
  // A placeholder and a 7th character may follow the character that the book calls final.
  [new RegExp(`^final character ${CHARACTERS}`), (listed) => `^.{3,5}${anyOf(listed)}X*[A-Z]?$`],
  [/^(ketoacidosis)/, () => '^.{3}1'],
  [
    /^(?:final characters )?(\.\d+(?:(?:[-,. ]|or )*\.\d+)*)/,
    (listed) => `^.{3}(?:${listed.match(/\d+/g)?.join('|')})`,
  ],
]

function qualifierIn(following: string): RegExp | undefined {
  const words = /^[,)]? ?with (.+)/.exec(following)?.[1] ?? ''
  for (const [wording, meaning] of QUALIFIERS) {
    const listed = wording.exec(words)?.[1]
    if (listed) return new RegExp(meaning(listed))
  }
  return undefined
}

/** The codes that a Tabular note names, in the order of its text. */
export function codeReferences(text: string): CodeReference[] {
  const matches = [...text.matchAll(REFERENCE)]
  const inBrackets = ({ index }: RegExpExecArray) => text.lastIndexOf('(', index) > text.lastIndexOf(')', index)
  const hasBracketed = matches.some(inBrackets)
  const references: CodeReference[] = []
  // Backwards, because a qualifier ends a list and applies to all of it.
  for (const match of matches.reverse()) {
    const [whole, from = '', to = from] = match
    const end = match.index + whole.length
    const next = references[0]
    const only = next && LIST_SEPARATOR.test(text.slice(end, next.start)) ? next.only : qualifierIn(text.slice(end))
    references.unshift({ start: match.index, end, from, to, only, isTarget: !hasBracketed || inBrackets(match) })
  }
  return references
}

/** The first and last book positions of a range. An end that has been retired gives way to its neighbour. */
const positionsIn = memoize((book: CodeBook) =>
  memoize((range: string): [number, number] => {
    const [from, to] = range.split('-')
    const position = (sql: string, ...codes: unknown[]) => book.query<{ position: number }>(sql, ...codes)[0]?.position
    const first = position('SELECT position FROM codes WHERE code >= ? ORDER BY code LIMIT 1', from)
    const last =
      position('SELECT max(position) AS position FROM codes WHERE code >= ? AND code < ?', to, `${to}~`) ??
      position('SELECT position FROM codes WHERE code < ? ORDER BY code DESC LIMIT 1', to)
    return [first ?? Infinity, last ?? 0]
  }),
)

/** A code's letter by its place in the book, where U comes last. */
const letterOf = (code: string): number => (code[0] === 'U' ? Infinity : code.charCodeAt(0))

/** Whether a reference covers a code. Ranges follow book order, in which C4A lies between C43 and C44. */
export function namesCode(book: CodeBook, { from, to, only }: CodeReference, code: string): boolean {
  if (from === to && !code.startsWith(from)) return false
  if (letterOf(code) < letterOf(from) || letterOf(code) > letterOf(to)) return false
  if (only && !only.test(undotted(code))) return false
  if (code.startsWith(from) || code.startsWith(to)) return true
  const [first, last] = positionsIn(book)(`${from}-${to}`)
  const position = book.entry(code)?.position ?? 0
  return first <= position && position <= last
}
