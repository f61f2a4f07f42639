import { TERM_SOURCES, type Term, type TermSource } from '../../../shared/book.ts'
import type { CodeBook } from '../code-book.ts'
import { followPath } from '../cross-reference.ts'

function termsAt(book: CodeBook, source: TermSource, steps: string[]): Term[] {
  const { term, rest = [] } = followPath(book, source, steps) ?? {}
  if (!term) return []
  const referred =
    term.see && !term.see.startsWith('condition') && followPath(book, term.source, term.see.split(','))?.term
  const subterms = [term, ...(referred ? [referred] : [])].flatMap(({ source, id }) => book.subterms(source, id))
  const begun = rest.join(' ').toLowerCase()
  return begun ? subterms.filter(({ title }) => title.toLowerCase().startsWith(begun)) : [term, ...subterms]
}

/** The term that a path such as `Failure > heart` names, then its subterms. A last step that is only begun narrows them. */
export function drill(book: CodeBook, query: string, sources: readonly TermSource[] = TERM_SOURCES): Term[] {
  const steps = query.split('>').flatMap((step) => step.trim() || [])
  for (const source of steps.length ? sources : []) {
    const terms = termsAt(
      book,
      source,
      source === 'neoplasm' && !/^neoplasm/i.test(steps[0] ?? '') ? ['Neoplasm', ...steps] : steps,
    )
    if (terms.length) return terms
  }
  return []
}
