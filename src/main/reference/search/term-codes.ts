import type { Term, TermSource } from '../../../shared/book.ts'
import { memoize } from '../../../shared/memo.ts'
import type { CodeBook } from '../code-book.ts'
import { behaviourColumn, followPath } from '../cross-reference.ts'

function commonStem(codes: string[]): string[] {
  let [stem = ''] = codes
  for (const code of codes) while (!code.startsWith(stem)) stem = stem.slice(0, -1)
  return stem.length >= 3 ? [stem.replace(/\.$/, '')] : []
}

const present = (codes: (string | null | undefined)[]): string[] => codes.flatMap((code) => code ?? [])

/** A term with neither code nor reference stands for its unspecified subterm, or for the subcategory that all share. */
function codesBelow(subterms: Term[]): string[] {
  const unspecified = subterms.find(({ title, code }) => code && /^unspecified/.test(title))
  const codes = present(subterms.map(({ code }) => code))
  if (unspecified) return present([unspecified.code])
  return codes.length > 1 ? commonStem(codes).filter((stem) => stem.length > 3) : []
}

/** Finds a term's own codes, or else those of the term that it refers to. It remembers each reference that it follows. */
export function termCoder(book: CodeBook, subtermsOf = ({ source, id }: Term) => book.subterms(source, id)) {
  const followed = memoize((_: TermSource) => new Map<string, string[]>())

  function follow(source: TermSource, reference: string): string[] {
    const found = reference.startsWith('condition') ? undefined : followPath(book, source, reference.split(','))
    if (!found) return []
    if (found.term.source !== 'neoplasm' || !found.term.cells) return codesOf(found.term)
    // With no behavior named this is -1, the column for unspecified behavior.
    const column = Math.max(-1, ...found.rest.map(behaviourColumn))
    return present([found.term.cells.at(column)])
  }

  function codesOf(term: Term): string[] {
    if (term.code) return present([term.code, term.manifestation])
    if (term.cells) return term.source === 'drug' ? commonStem(present(term.cells)) : present(term.cells).slice(0, 1)
    const reference = term.see ?? term.seeAlso
    if (!reference) return codesBelow(subtermsOf(term))
    const known = followed(term.source)
    // The empty list ends a circle of references.
    if (!known.has(reference)) known.set(reference, []).set(reference, follow(term.source, reference))
    return known.get(reference) ?? []
  }
  return codesOf
}
