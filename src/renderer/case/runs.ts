import { create } from 'zustand'
import type { EngineName } from '../../shared/coding.ts'
import type { LiveRun, RunEvents } from '../../shared/contract/runs.ts'
import { call, on } from '../api.ts'
import { warn } from '../shell/notices.tsx'
import { useOpenCase } from './open-case.ts'
import { requireSaved } from './saving.ts'

/** The runs under way, by case. */
export const useRuns = create<{ live: Record<string, LiveRun>; batch: RunEvents['runs.batch'] }>(() => ({
  live: {},
  batch: null,
}))

export function useLiveRun(): LiveRun | undefined {
  const id = useOpenCase(({ current }) => current?.id ?? '')
  return useRuns(({ live }) => live[id])
}

export const isRunning = (): boolean => (useOpenCase.getState().current?.id ?? '') in useRuns.getState().live

export async function startRun(engine?: EngineName): Promise<void> {
  const id = useOpenCase.getState().current?.id
  await requireSaved()
  if (id) await call('runs.start', { id, engine })
}

on('runs.started', ({ caseId, run }) => useRuns.setState(({ live }) => ({ live: { ...live, [caseId]: run } })))

on('runs.step', ({ caseId, step }) =>
  useRuns.setState(({ live }) => {
    const run = live[caseId]
    return run ? { live: { ...live, [caseId]: { ...run, steps: [...run.steps, step] } } } : {}
  }),
)

on('runs.ended', ({ caseId, problem }) => {
  useRuns.setState(({ live: { [caseId]: _ended, ...live } }) => ({ live }))
  if (problem) warn(problem)
})

on('runs.batch', (batch) => useRuns.setState({ batch }))
