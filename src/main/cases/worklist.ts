import type { Case, CaseStatus } from '../../shared/case.ts'
import { billedRows } from '../../shared/case-rows.ts'
import type { CaseSummary, WorklistPage, WorklistQuery } from '../../shared/contract/cases.ts'
import type { Store } from './store.ts'

const PAGE_SIZE = 100
/** With fewer matches than this, sorting them is quicker than walking the sort's index until a page is full. */
const FEW_MATCHES = 400

const SORTS: Record<WorklistQuery['sort'], { by: string[]; descending: boolean }> = {
  newest: { by: [], descending: true },
  oldest: { by: [], descending: false },
  discharged: { by: ['discharged'], descending: false },
  account: { by: ['account'], descending: false },
}

/** Without case, accents or inner punctuation, so that `J18.9` is `j189` and nothing is read as FTS5 syntax. */
const wordsOf = (text: string): string[] =>
  text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\p{M}.'’-]/gu, '')
    .match(/[\p{L}\p{N}]+/gu) ?? []

/** Writes what the worklist shows of a case, and the words that find it. */
export function listCase(store: Store, listed: Case): void {
  const { id, title, status } = listed
  const { accountNumber = '', dischargeDate = '' } = listed.work.encounter
  const billed = billedRows(listed)
  const principal = billed[0] && { code: billed[0].code, title: billed[0].title }
  const names = [title, accountNumber, principal?.title].join(' ')
  const searchable = [names, names.replace(/\p{P}/gu, ' '), ...billed.map(({ code }) => code)].join(' ')
  const words = ` ${[...new Set(wordsOf(searchable))].join(' ')}`
  const [row] = store.all<{ number: number }>(
    `INSERT INTO cases (id, title, status, account, discharged, principal, words)
     VALUES (@id, @title, @status, @accountNumber, @dischargeDate, @principal, @words)
     ON CONFLICT (id) DO UPDATE SET title = @title, status = @status, account = @accountNumber,
       discharged = @dischargeDate, principal = @principal, words = @words RETURNING number`,
    { id, title, status, accountNumber, dischargeDate, words, principal: JSON.stringify(principal ?? null) },
  )
  store.run('INSERT OR REPLACE INTO case_words (rowid, words) VALUES (?, ?)', row?.number, words)
}

const hasFewMatches = (store: Store, match: string): boolean =>
  !store.all(`SELECT 1 FROM case_words WHERE case_words MATCH ? LIMIT 1 OFFSET ${FEW_MATCHES}`, match).length

/** Pages follow an index from the last row shown, and counts are kept by triggers, so neither grows with the store. */
export function listCases(store: Store, { search, status, sort, after }: WorklistQuery): WorklistPage {
  const { by, descending } = SORTS[sort]
  const words = wordsOf(search)
  const match = words.map((word) => `"${word}"*`).join(' ')
  const fromMatches = match && hasFewMatches(store, match)
  const keys = [...by, 'number']
  const conditions = [
    ...words.map(() => `instr(cases.words, ?)`),
    fromMatches && 'case_words MATCH @match',
    status && 'status = @status',
    after && `(${keys}) ${descending ? '<' : '>'} (SELECT ${keys} FROM cases WHERE id = @after)`,
  ].filter(Boolean)
  const rows = store.all<Omit<CaseSummary, 'principal'> & { principal: string }>(
    `SELECT id, title, status, account AS accountNumber, discharged AS dischargeDate, principal
     FROM ${fromMatches ? 'case_words CROSS JOIN cases ON number = case_words.rowid' : 'cases'}
     WHERE ${conditions.join(' AND ') || 'TRUE'}
     ORDER BY ${keys.map((key) => (descending ? `${key} DESC` : key))} LIMIT ${PAGE_SIZE + 1}`,
    ...words.map((word) => ` ${word}`),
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
