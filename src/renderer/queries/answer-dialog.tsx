import { useState } from 'react'
import type { PhysicianQuery } from '../../shared/case.ts'
import { OPEN_CHOICES } from '../../shared/case-queries.ts'
import { call } from '../api.ts'
import { requireSaved } from '../case/saving.ts'
import { FormDialog } from '../ui/dialog.tsx'
import { Field } from '../ui/form.tsx'

const [OTHER, UNDETERMINED] = OPEN_CHOICES

export function AnswerDialog({ id, query }: { id: string; query: PhysicianQuery }) {
  const [choice, setChoice] = useState('')
  const [words, setWords] = useState('')
  const [answeredBy, setAnsweredBy] = useState('')
  const [addToCase, setAddToCase] = useState(true)
  const answer = [choice !== OTHER && choice, words.trim()].filter(Boolean).join('. ')
  // A yes or a no names no condition for an engine to read.
  const isDiagnosis = choice !== UNDETERMINED && !/^(Yes|No|Each)\b/.test(choice)

  async function submit(): Promise<void> {
    await requireSaved()
    await call('queries.answer', { id, queryId: query.id, answer, answeredBy, addToCase: addToCase && isDiagnosis })
  }

  return (
    <FormDialog
      title="Record the answer"
      submitLabel="Close the query"
      disabled={!choice || !answer || !answeredBy.trim()}
      onSubmit={submit}
    >
      <fieldset className="field query-list">
        <legend>{query.question}</legend>
        {query.choices.map((one) => (
          <label key={one} className="check">
            <input type="radio" name="answer" checked={one === choice} onChange={() => setChoice(one)} />
            {one}
          </label>
        ))}
      </fieldset>
      <div className="field-row">
        <Field label="Answered by">
          <input maxLength={200} value={answeredBy} onChange={(event) => setAnsweredBy(event.target.value)} />
        </Field>
        <Field label={choice === OTHER ? "The provider's words" : "The provider's words, if any"}>
          <input maxLength={2000} value={words} onChange={(event) => setWords(event.target.value)} />
        </Field>
      </div>
      {isDiagnosis && (
        <label className="check">
          <input type="checkbox" checked={addToCase} onChange={(event) => setAddToCase(event.target.checked)} />
          Add the answer to the case as the provider's document, and code again
        </label>
      )}
    </FormDialog>
  )
}
