import type { Term, TermSource } from '../../../shared/book.ts'
import { memoize } from '../../../shared/memo.ts'
import type { CodeBook } from '../code-book.ts'
import { followPath } from '../cross-reference.ts'

/** What names each column of the neoplasm table, in a query and in a cross-reference. */
export const BEHAVIORS = [
  { named: /malignant/, words: ['malignant', 'cancer', 'carcinoma', 'malignancy'], implied: 'neoplasm tumor primary' },
  {
    named: /secondary/,
    words: ['secondary', 'metastasis', 'metastatic'],
    implied: 'neoplasm tumor malignant cancer carcinoma',
  },
  { named: /in situ/, words: ['situ'], implied: 'neoplasm carcinoma' },
  { named: /benign/, words: ['benign'], implied: 'neoplasm tumor' },
  { named: /uncertain/, words: ['uncertain'], implied: 'neoplasm tumor behavior' },
  { named: /unspecified behavior/, words: ['neoplasm', 'tumor'], implied: 'unspecified behavior' },
]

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
    const column = /^Neoplasm/.test(reference) ? BEHAVIORS.findLastIndex(({ named }) => named.test(reference)) : -1
    const steps = reference.split(',').filter((step) => !BEHAVIORS[column]?.named.test(step))
    const target = reference.startsWith('condition') ? undefined : followPath(book, source, steps)?.term
    if (!target) return []
    return target.source === 'neoplasm' && target.cells ? present([target.cells.at(column)]) : codesOf(target)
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
