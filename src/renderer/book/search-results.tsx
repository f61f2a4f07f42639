import { Problem } from '../ui/form.tsx'
import { BookCode } from './book-code.tsx'
import { useBook, useNoResults } from './use-book.ts'

export function SearchResults({ query }: { query: string }) {
  const { value = [], problem, stale } = useBook('book.search', { query })
  const noResults = useNoResults(stale)
  if (problem && !stale) return <Problem>{problem}</Problem>
  if (!query.trim())
    return (
      <p className="empty">
        Search titles, the Index, the tables and everyday wording. ↓ goes to the results, Enter opens one, and A adds
        it.
      </p>
    )
  if (!value.length)
    return (
      <p className="empty" role="status">
        {noResults}
      </p>
    )
  return (
    <ul className="book-list" aria-busy={stale}>
      {value.map(({ code, title, billable, why }) => (
        <li key={code} data-row tabIndex={-1}>
          <BookCode code={code} />
          <span className="spacer">
            {title}
            <small>{why}</small>
          </span>
          {!billable && <span className="badge">Needs more characters</span>}
        </li>
      ))}
    </ul>
  )
}
