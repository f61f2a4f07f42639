import { TriangleAlert } from 'lucide-react'
import type { Case } from '../../shared/case.ts'
import { isSigned } from '../../shared/case-rows.ts'
import { usesModel } from '../../shared/coding.ts'
import { caseCommands } from '../case/commands.tsx'
import { useLiveRun } from '../case/runs.ts'
import { appCommands } from '../commands/app-commands.tsx'
import { CommandButton } from '../commands/command-button.tsx'
import { ENGINE_LABELS } from '../settings/engine-section.tsx'
import { LiveUsage } from '../tabs/trajectory.tsx'
import { Working } from '../ui/callouts.tsx'

/** Says so when the suggestions are not the whole result of a finished run. */
export function RunState({ current }: { current: Case }) {
  const live = useLiveRun()
  const last = current.runs.at(-1)
  if (live) {
    return (
      <Working action={<CommandButton command={caseCommands.stop} label="Stop" />}>
        {ENGINE_LABELS[live.engine]} is reading the note… <LiveUsage run={live} />
        {live.engine === 'agent' && last && Date.parse(last.at) >= live.startedAt && (
          <p className="muted">These are the offline coder's suggestions. You can start on them now.</p>
        )}
      </Working>
    )
  }
  if (last?.status === 'complete' || isSigned(current)) return null
  if (!last) {
    return (
      <div className="callout">
        <div>No engine has read this case yet.</div>
        <CommandButton command={caseCommands.run} label="Run the engine" />
      </div>
    )
  }
  return (
    <div className={`callout ${last.status === 'failed' ? 'error' : 'warning'}`} role="alert">
      <TriangleAlert />
      <div>
        <strong>{last.status === 'failed' ? 'The run failed.' : 'Partial result.'}</strong> {last.error}
        <div className="fixes">
          <CommandButton command={caseCommands.run} label="Run again" />
          {usesModel(last.engine) && <CommandButton command={caseCommands.runOffline} label="Use the offline coder" />}
          <CommandButton command={appCommands.settings} label="Open Settings" />
        </div>
      </div>
    </div>
  )
}
