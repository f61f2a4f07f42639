import type { Term, TermSource } from '../../shared/book.ts'
import { memoize } from '../../shared/memo.ts'
import type { CodeBook } from './code-book.ts'
import { foldWord } from './words.ts'

/** Words that a cross-reference and its target add or drop freely. */
const FILLERS = new Set(['nec', 'nos', 'of', 'the', 'a', 'and', 'or'])

/** The words by which a title and a reference to it are compared. Brackets hold nonessential ones. */
export function nameWords(text: string): string[] {
  const words = (text.replace(/\([^)]*\)/g, ' ').match(/[\p{L}\p{N}']+/gu) ?? []).map(foldWord)
  // `A` is a word in `type A`.
  return words.filter((word, index) => !FILLERS.has(word) || (word === 'a' && index === words.length - 1))
}

/** Makes one word of `retina` and `retinal`, which the book mixes freely. */
export const stemOf = (word: string): string => word.replace(/(?<=.{4})(?:i?al|ar|ic|ia|a|e)$/, '')

/** A step that the coder fills in from the note. */
export const isPlaceholder = (step: string): boolean => /^\s*(by (?!$)|according to|or the specified)/.test(step)

export interface NamedTerm {
  term: Term
  /** The whole title, and then each of its spellings: `Diabetes, diabetic` has two. */
  names: string[][]
  /** Of every word of the title and its modifiers. */
  stems: Set<string>
}

function named(term: Term): NamedTerm {
  const spellings = term.title.split(/,| or /).filter((spelling) => !isPlaceholder(spelling))
  const names = [term.title, ...spellings].map(nameWords).filter((name) => name.length)
  const modifiers = nameWords(term.modifiers?.replace(/[()]/g, ' ') ?? '')
  return { term, names, stems: new Set([...names.flat(), ...modifiers].map(stemOf)) }
}

/** The number of subterms of each term that has any. */
export const subtermCounts = memoize((book: CodeBook) => {
  const rows = book.query<{ parent: number; count: number }>(
    'SELECT parent, count(*) AS count FROM terms GROUP BY parent',
  )
  return new Map(rows.map(({ parent, count }) => [parent, count]))
})

/** A term's subterms, or with a null parent the main terms, largest first, under the first stem of each of their names. */
export const subtermsByStem = memoize((book: CodeBook) =>
  memoize((source: TermSource) =>
    memoize((parent: number | null) => {
      const byStem = new Map<string, NamedTerm[]>()
      const subterms = book.subterms(source, parent)
      const sizeOf = ({ id }: Term) => subtermCounts(book).get(id) ?? 0
      if (parent === null) subterms.sort((a, b) => sizeOf(b) - sizeOf(a))
      for (const subterm of subterms.map(named)) {
        for (const stem of new Set(subterm.names.map(([first = '']) => stemOf(first)))) {
          byStem.set(stem, [...(byStem.get(stem) ?? []), subterm])
        }
      }
      return byStem
    }),
  ),
)
