import { useEffect, useEffectEvent } from 'react'
import type { ClassifierInfo } from '../../shared/classifier.ts'
import { call } from '../api.ts'
import { Working } from '../ui/callouts.tsx'
import { Problem } from '../ui/form.tsx'
import { count, formatDate } from '../ui/format.ts'
import { useTask } from '../ui/use-task.ts'

function Description({ id, trained, trainingNotes, codes, threshold, heldOut }: ClassifierInfo) {
  const facts = {
    Model: id,
    Trained: `${formatDate(trained)}, on ${count(trainingNotes, 'note')}`,
    Predicts: `${count(codes, 'code')}, at a threshold of ${threshold}`,
    'Micro-F1': `${heldOut.microF1.toFixed(2)} on ${count(heldOut.notes, 'held-out note')}; the commonest codes alone score ${heldOut.commonestCodesF1.toFixed(2)}`,
  }
  return (
    <table>
      <tbody>
        {Object.entries(facts).map(([name, fact]) => (
          <tr key={name}>
            <th scope="row">{name}</th>
            <td>{fact}</td>
          </tr>
        ))}
      </tbody>
    </table>
  )
}

export function ClassifierSection() {
  const installed = useTask<ClassifierInfo | undefined>()
  const change = useTask<void>()
  const describe = () => installed.start(() => call('classifier.get'))
  const describeFirst = useEffectEvent(describe)
  useEffect(() => void describeFirst(), [])
  const apply = (name: 'classifier.install' | 'classifier.remove') => change.start(() => call(name).then(describe))
  const busy = installed.busy || change.busy
  const isPresent = Boolean(installed.value ?? installed.problem)
  return (
    <>
      <p className="muted">
        The Classifier engine runs a model that your site has trained on its own coded notes. Install the folder that
        the trainer wrote. No text leaves this computer.
      </p>
      {busy && <Working>Checking the model…</Working>}
      {!busy && !isPresent && <p>No classifier is installed.</p>}
      {installed.value && <Description {...installed.value} />}
      <Problem>{change.problem ?? installed.problem}</Problem>
      <fieldset className="actions" disabled={busy}>
        <button type="button" onClick={() => apply('classifier.install')}>
          {isPresent ? 'Replace from a folder' : 'Install from a folder'}
        </button>
        {isPresent && (
          <button type="button" onClick={() => apply('classifier.remove')}>
            Remove
          </button>
        )}
      </fieldset>
    </>
  )
}
