import { Download, Trash2 } from 'lucide-react'
import { useState } from 'react'
import type { EvaluationSummary } from '../../shared/contract/evaluations.ts'
import { call } from '../api.ts'
import { announce } from '../shell/notices.tsx'
import { Problem } from '../ui/form.tsx'
import { ReportView } from './report-view.tsx'

function DeleteButton({ onDelete }: { onDelete(): unknown }) {
  const [asked, setAsked] = useState(false)
  return (
    <button
      type="button"
      className={asked ? 'error' : 'quiet'}
      onClick={() => (asked ? onDelete() : setAsked(true))}
      onBlur={() => setAsked(false)}
    >
      <Trash2 /> {asked ? 'Delete for good?' : 'Delete'}
    </button>
  )
}

function RunProgress({ id, state, progress: { done, total } }: EvaluationSummary) {
  const running = state === 'running'
  return (
    <div className="evaluation-progress">
      <p role="status">{`${running ? 'Coded' : 'Stopped after'} ${done.toLocaleString()} of ${total.toLocaleString()}`}</p>
      <progress value={done} max={total} aria-label="Notes coded" />
      <small>
        {running ? 'It goes on if you close this screen.' : 'What is already coded will not be coded again.'}
      </small>
      <button type="button" onClick={() => call(running ? 'evaluations.cancel' : 'evaluations.resume', { id })}>
        {running ? 'Cancel' : 'Resume'}
      </button>
    </div>
  )
}

export function EvaluationView({ evaluation, onDeleted }: { evaluation: EvaluationSummary; onDeleted(): unknown }) {
  const { id, source, state, problem } = evaluation
  const saveButton = (format: 'html' | 'json') => (
    <button
      key={format}
      type="button"
      className="quiet"
      onClick={async () => (await call('evaluations.save', { id, format })) && announce('The report is saved.')}
    >
      <Download /> {`Save ${format.toUpperCase()}`}
    </button>
  )
  return (
    <div className="pane">
      <div className="pane-bar">
        <h3 className="spacer clip">{`Evaluation of ${source}`}</h3>
        {state === 'finished' && (['html', 'json'] as const).map(saveButton)}
        <DeleteButton onDelete={() => call('evaluations.delete', { id }).then(() => onDeleted())} />
      </div>
      <Problem>{problem}</Problem>
      {state === 'finished' ? <ReportView id={id} /> : <RunProgress {...evaluation} />}
    </div>
  )
}
