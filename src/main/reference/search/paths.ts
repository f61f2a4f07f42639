import { TERM_SOURCES, type Term, type TermSource } from '../../../shared/book.ts'
import type { CodeBook } from '../code-book.ts'
import { followPath } from '../cross-reference.ts'

const MOST_REFERRALS = 3

function termsAt(book: CodeBook, source: TermSource, steps: string[], referrals = 0): Term[] {
  const { term, rest = [] } = followPath(book, source, steps) ?? {}
  if (!term) return []
  const subterms = book.subterms(term.source, term.id)
  const reference = referrals < MOST_REFERRALS ? (term.see ?? term.seeAlso) : null
  const referred = () =>
    reference
      ? termsAt(
          book,
          term.source,
          [...reference.split(/, (?!by )|, by [^,]*,?/).filter(Boolean), ...rest],
          referrals + 1,
        )
      : []
  if (!rest.length) return [term, ...subterms, ...(term.see ? referred() : [])]
  const begun = rest.join(' ').toLowerCase()
  const narrowed = subterms.filter(({ title }) => title.toLowerCase().startsWith(begun))
  return narrowed.length ? narrowed : referred()
}

/** The term that a path such as `Failure > heart` names, then its subterms. A last step that is only begun narrows them. */
export function drill(book: CodeBook, query: string, sources: readonly TermSource[] = TERM_SOURCES): Term[] {
  const steps = query.split('>').flatMap((step) => step.trim() || [])
  for (const source of sources) {
    const terms = termsAt(
      book,
      source,
      source === 'neoplasm' && !/^neoplasm/i.test(steps[0] ?? '') ? ['Neoplasm', ...steps] : steps,
    )
    if (terms.length) return terms
  }
  return []
}
