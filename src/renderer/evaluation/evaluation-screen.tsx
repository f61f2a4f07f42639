import './evaluation.css'
import { Plus } from 'lucide-react'
import { useEffect, useState } from 'react'
import type { EvaluationSummary } from '../../shared/contract/evaluations.ts'
import { call, on } from '../api.ts'
import { Dialog } from '../ui/dialog.tsx'
import { count, formatTime } from '../ui/format.ts'
import { EvaluationView } from './evaluation-view.tsx'
import { PlanForm } from './plan-form.tsx'

const STATE_BADGES = {
  running: <span className="badge accent">Running</span>,
  stopped: <span className="badge warning">Stopped</span>,
  finished: null,
}

/** A dialog, so that no key pressed here reaches the case underneath. */
export function EvaluationScreen() {
  const [evaluations, setEvaluations] = useState<EvaluationSummary[]>()
  const [chosenId, setChosenId] = useState<string>()

  async function listAndChoose(id?: string): Promise<void> {
    setEvaluations(await call('evaluations.list'))
    setChosenId(id)
  }

  useEffect(() => {
    void call('evaluations.list').then((listed) => {
      setEvaluations(listed)
      setChosenId(listed[0]?.id)
    })
    return on('evaluations.changed', (changed) =>
      setEvaluations((listed) => listed?.map((one) => (one.id === changed.id ? changed : one))),
    )
  }, [])

  const chosen = evaluations?.find(({ id }) => id === chosenId)
  return (
    <Dialog title="Evaluation">
      <div className="evaluation">
        <nav aria-label="Evaluations">
          <button type="button" onClick={() => setChosenId(undefined)}>
            <Plus /> New evaluation
          </button>
          <ul>
            {evaluations?.map(({ id, source, notes, arms, createdAt, state }) => (
              <li key={id}>
                <button type="button" className="quiet" aria-current={id === chosenId} onClick={() => setChosenId(id)}>
                  <strong className="clip">{source}</strong>
                  <small className="clip">{`${count(notes, 'note')} · ${arms.join(', ')}`}</small>
                  <small>
                    {formatTime(createdAt)} {STATE_BADGES[state]}
                  </small>
                </button>
              </li>
            ))}
          </ul>
        </nav>
        {chosen ? (
          <EvaluationView key={chosen.id} evaluation={chosen} onDeleted={listAndChoose} />
        ) : (
          evaluations && <PlanForm onStarted={listAndChoose} />
        )}
      </div>
    </Dialog>
  )
}
