import type { Term, TermSource } from '../../shared/book.ts'
import { memoize } from '../../shared/memo.ts'
import type { CodeBook } from './code-book.ts'
import { foldWord } from './words.ts'

const keyOf = (text: string): string => (text.match(/[\p{L}\p{N}']+/gu) ?? []).map(foldWord).join(' ')

/** A title answers to the whole of itself and to each of its comma-separated spellings. */
function byName(terms: Term[]): Map<string, Term> {
  const names = new Map<string, Term>()
  for (const spell of [(title: string) => [title], (title: string) => title.split(/,| or /)]) {
    for (const term of terms) {
      for (const name of spell(term.title.replace(/ NEC\b/, '')).map(keyOf)) if (!names.has(name)) names.set(name, term)
    }
  }
  return names
}

const subtermsByName = memoize((book: CodeBook) =>
  memoize((source: TermSource) => memoize((parent: number | null) => byName(book.subterms(source, parent)))),
)

export interface CrossReference {
  /** The deepest term that the words lead to. */
  term: Term
  /** The words that name no subterm, such as `by site`. */
  rest: string[]
}

/** Follows the prose of a *see* or *see also*, such as `Failure, heart`, or any path of terms. */
export function followPath(book: CodeBook, from: TermSource, path: string[]): CrossReference | undefined {
  const source = /^\s*neoplasm/i.test(path[0] ?? '') ? 'neoplasm' : from
  const subterms = subtermsByName(book)(source)
  let term: Term | undefined
  let used = 0
  while (used < path.length) {
    const names = subterms(term?.id ?? null)
    // A title may itself hold commas, so the longest run of steps that names a term wins.
    const length = [4, 3, 2, 1].find(
      (n) => used + n <= path.length && names.has(keyOf(path.slice(used, used + n).join())),
    )
    const key = keyOf(path.slice(used, used + (length ?? 1)).join())
    const next = names.get(key) ?? (term && [...names].find(([name]) => name.startsWith(`${key} `))?.[1])
    if (!next) break
    term = next
    used += length ?? 1
  }
  return term && { term, rest: path.slice(used).map((step) => step.trim()) }
}

/** A term's titles from its main term down. */
export function pathOf(book: CodeBook, term: Term): string[] {
  const parent = term.parent === null ? undefined : book.term(term.parent)
  return [...(parent ? pathOf(book, parent) : []), term.title]
}
