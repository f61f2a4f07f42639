import { create } from 'zustand'
import type { WorklistPage, WorklistQuery } from '../../shared/contract/cases.ts'
import { call, on } from '../api.ts'

type Query = Omit<WorklistQuery, 'after'>

export const useWorklist = create<WorklistPage & { query: Query }>(() => ({
  query: { search: '', sort: 'newest' },
  cases: [],
  more: false,
  counts: {},
}))

/** The signed cases that are ticked for export. A search or a filter leaves them ticked. */
export const useChosen = create<{ ids: string[] }>(() => ({ ids: [] }))

export const choose = (changed: string[], chosen: boolean): void =>
  useChosen.setState(({ ids }) => ({ ids: [...new Set(ids)[chosen ? 'union' : 'difference'](new Set(changed))] }))

let latestLoad = 0

/** Loads pages until there are enough rows. A newer load makes an older one give up. */
async function load(start: WorklistPage['cases'], wanted: number): Promise<void> {
  const thisLoad = ++latestLoad
  const { query } = useWorklist.getState()
  let page: WorklistPage = { cases: start, more: true, counts: {} }
  while (page.more && page.cases.length < wanted) {
    const next = await call('cases.list', { ...query, after: page.cases.at(-1)?.id })
    if (thisLoad !== latestLoad) return
    page = { ...next, cases: [...page.cases, ...next.cases] }
  }
  useWorklist.setState(page)
}

export const refreshWorklist = (): Promise<void> => load([], useWorklist.getState().cases.length || 1)

export function loadMore(): Promise<void> {
  const { cases } = useWorklist.getState()
  return load(cases, cases.length + 1)
}

export function changeQuery(changes: Partial<Query>): Promise<void> {
  useWorklist.setState(({ query }) => ({ query: { ...query, ...changes } }))
  return load([], 1)
}

const REFRESH_MS = 150
let refreshIsDue = false

/** Changes come in bursts while a batch is coded. */
export function refreshWorklistSoon(): void {
  if (refreshIsDue) return
  refreshIsDue = true
  setTimeout(() => {
    refreshIsDue = false
    void refreshWorklist()
  }, REFRESH_MS)
}

on('cases.changed', refreshWorklistSoon)
