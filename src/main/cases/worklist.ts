import type { CaseStatus } from '../../shared/case.ts'
import type { CaseSummary, WorklistPage, WorklistQuery } from '../../shared/contract/cases.ts'
import type { Store } from './store.ts'

const PAGE_SIZE = 100

const SORTS: Record<WorklistQuery['sort'], { by: string[]; descending: boolean }> = {
  newest: { by: [], descending: true },
  oldest: { by: [], descending: false },
  discharged: { by: ['discharged'], descending: false },
  account: { by: ['account'], descending: false },
}

/** Each word as a quoted prefix, so that nothing typed is read as FTS5 syntax. */
const matchExpression = (search: string): string =>
  (search.match(/[\p{L}\p{N}][\p{L}\p{N}.-]*/gu) ?? []).map((word) => `"${word}"*`).join(' ')

/** Pages follow an index from the last row shown, and counts are kept by triggers, so neither grows with the store. */
export function listCases(store: Store, { search, status, sort, after }: WorklistQuery): WorklistPage {
  const { by, descending } = SORTS[sort]
  const match = matchExpression(search)
  const keys = [...by, match ? 'case_words.rowid' : 'number']
  const conditions = [
    match && 'case_words MATCH @match',
    status && 'status = @status',
    after && `(${keys}) ${descending ? '<' : '>'} (SELECT ${[...by, 'number']} FROM cases WHERE id = @after)`,
  ].filter(Boolean)
  const rows = store.all<Omit<CaseSummary, 'principal'> & { principal: string }>(
    `SELECT id, title, status, account AS accountNumber, discharged AS dischargeDate, principal
     FROM ${match ? 'case_words CROSS JOIN cases ON number = case_words.rowid' : 'cases'}
     WHERE ${conditions.join(' AND ') || 'TRUE'}
     ORDER BY ${keys.map((key) => (descending ? `${key} DESC` : key))} LIMIT ${PAGE_SIZE + 1}`,
    { match, status, after },
  )
  const counts = store.all<{ status: CaseStatus; count: number }>('SELECT * FROM status_counts')
  return {
    cases: rows.slice(0, PAGE_SIZE).map((row) => ({ ...row, principal: JSON.parse(row.principal) })),
    more: rows.length > PAGE_SIZE,
    counts: Object.fromEntries(counts.map((row) => [row.status, row.count])),
  }
}

export function nextToCode(store: Store, id: string): string | null {
  const first = (side: '<' | '>') =>
    store.all<{ id: string }>(
      `SELECT id FROM cases INDEXED BY cases_to_code WHERE status IN ('new', 'in-progress')
       AND number ${side} (SELECT number FROM cases WHERE id = ?) ORDER BY number LIMIT 1`,
      id,
    )[0]?.id
  return first('>') ?? first('<') ?? null
}

export const caseIdsWithStatus = (store: Store, status: CaseStatus): string[] =>
  store.all<{ id: string }>('SELECT id FROM cases WHERE status = ? ORDER BY number', status).map(({ id }) => id)
