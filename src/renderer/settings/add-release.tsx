import { useState } from 'react'
import { create } from 'zustand'
import type { Input, Output } from '../../shared/contract/index.ts'
import { messageOf } from '../../shared/failure.ts'
import { call } from '../api.ts'
import { useReleases } from '../book/use-book.ts'
import { Success, Working } from '../ui/callouts.tsx'
import { Problem, Select } from '../ui/form.tsx'

const FIRST_YEAR = 2016

const YEARS = Object.fromEntries([
  ['current', 'Current releases'],
  ...Array.from({ length: new Date().getFullYear() + 2 - FIRST_YEAR }, (_, age) => `FY${FIRST_YEAR + age}`)
    .reverse()
    .map((id) => [id, id]),
])

/** Kept outside the dialog, which the coder may close while the work goes on. */
const useOutcome = create<{ added?: Output<'releases.add'>; problem?: string }>(() => ({}))

async function addRelease(source: Input<'releases.add'>): Promise<void> {
  useOutcome.setState({}, true)
  await call('releases.add', source).then(
    (added) => useOutcome.setState({ added }),
    (error) => useOutcome.setState({ problem: messageOf(error) }),
  )
}

export function AddRelease() {
  const { steps } = useReleases()
  const { added, problem } = useOutcome()
  const [release, setRelease] = useState('current')
  const year = Number(release.slice(2)) || undefined
  const cancel = (
    <button type="button" onClick={() => call('releases.cancel')}>
      Cancel
    </button>
  )
  return (
    <>
      <fieldset className="actions" aria-label="Add a release" disabled={steps !== null}>
        <Select aria-label="Release to download" value={release} options={YEARS} onChange={setRelease} />
        <button type="button" onClick={() => addRelease({ from: 'download', year })}>
          Download from CDC and CMS
        </button>
        <span className="spacer" />
        <button type="button" onClick={() => addRelease({ from: 'files' })}>
          Import files
        </button>
        <button type="button" onClick={() => addRelease({ from: 'folder' })}>
          Import a folder
        </button>
      </fieldset>
      {steps && <Working action={cancel}>{steps.at(-1) ?? 'Starting'}…</Working>}
      <Problem>{problem}</Problem>
      {added && (
        <Success>
          Installed {added.ids.join(', ')}.
          {added.leftOut.map((line) => (
            <p key={line}>{line}</p>
          ))}
        </Success>
      )}
    </>
  )
}
