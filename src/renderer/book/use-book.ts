import { create } from 'zustand'
import type { Input, RequestName } from '../../shared/contract/index.ts'
import type { ReleaseActivity } from '../../shared/contract/releases.ts'
import { call, type InputArgument, on } from '../api.ts'
import { reloadCase, useOpenCase } from '../case/open-case.ts'
import { useRequest } from '../ui/use-request.ts'

/** `revision` rises each time that the releases or the site's policy change. */
export const useReleases = create<ReleaseActivity & { revision: number }>(() => ({
  steps: null,
  preparing: [],
  revision: 0,
}))

/** Reads from the open case's release, and again when its date or the releases change. */
export function useBook<Name extends Extract<RequestName, `book.${string}`>>(
  name: Name,
  input: Omit<Input<Name>, 'date'>,
) {
  const date = useOpenCase(({ current }) => current?.work.encounter.dischargeDate)
  const revision = useReleases((releases) => releases.revision)
  return useRequest(name, ...([{ ...input, date, revision }] as unknown as InputArgument<Name>))
}

/** What to say while a search has no results. */
export function useNoResults(searching: boolean): string {
  const preparing = useReleases((releases) => releases.preparing.length > 0)
  if (!searching) return 'No code matches. Try fewer or other words.'
  return preparing ? 'Search is being prepared, once for each release. The results will appear here.' : 'Searching…'
}

export const prepareReleases = (): Promise<void> => call('releases.prepare')

on('releases.activity', (activity) => useReleases.setState(activity))

on('releases.changed', () => {
  useReleases.setState(({ revision }) => ({ revision: revision + 1 }))
  const { current } = useOpenCase.getState()
  if (current) void reloadCase(current.id)
})
