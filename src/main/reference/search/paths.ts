import { TERM_SOURCES, type Term, type TermSource } from '../../../shared/book.ts'
import type { CodeBook } from '../code-book.ts'
import { followPath } from '../cross-reference.ts'

/** The term that a path such as `Failure > heart` names, then its subterms. A last step that is only begun narrows them. */
export function drill(book: CodeBook, query: string, sources: readonly TermSource[] = TERM_SOURCES): Term[] {
  const steps = query.split('>').flatMap((step) => step.trim() || [])
  for (const source of sources) {
    const { term, rest = [] } = followPath(book, source, steps) ?? {}
    if (!term || rest.length > 1) continue
    const referred = term.see ? followPath(book, term.source, term.see.split(','))?.term : undefined
    const subterms = [term, ...(referred ? [referred] : [])].flatMap(({ source, id }) => book.subterms(source, id))
    const begun = rest[0]?.toLowerCase()
    const terms = begun ? subterms.filter(({ title }) => title.toLowerCase().startsWith(begun)) : [term, ...subterms]
    if (terms.length) return terms
  }
  return []
}
