import { useEffect, useState } from 'react'
import type { Output } from '../../shared/contract/index.ts'
import { MAX_QUESTION_CHARACTERS } from '../../shared/model.ts'
import { call } from '../api.ts'
import { showSettings } from '../settings/settings-dialog.tsx'
import { Working } from '../ui/callouts.tsx'
import { Dialog } from '../ui/dialog.tsx'
import { Field, Form, Problem } from '../ui/form.tsx'
import { useTask } from '../ui/use-task.ts'
import { OutgoingText, useDestination } from './outgoing.tsx'

const stopAsking = () => void call('models.stopAsking')

function Answer({ text, quotes }: Output<'models.ask'>) {
  return (
    <section className="answer" aria-label="Answer" aria-live="polite">
      <p>{text}</p>
      {quotes.map((quote) => (
        <p key={quote}>
          <span className="badge good">In the note</span> <q>{quote}</q>
        </p>
      ))}
      <small>
        A model wrote this, and it has changed nothing.{' '}
        {quotes.length
          ? 'Only the quotations marked above were found in the note.'
          : 'It quotes nothing that is in the note.'}
      </small>
    </section>
  )
}

export function AskDialog({ id, firstCode }: { id: string; firstCode: string }) {
  const [code, setCode] = useState(firstCode)
  const [question, setQuestion] = useState('')
  const [previewing, setPreviewing] = useState(false)
  const { value: answer, problem, busy, start } = useTask<Output<'models.ask'>>()
  // Closing the dialog ends the request.
  useEffect(() => (busy ? stopAsking : undefined), [busy])
  const about = { code: code.trim(), question }
  const actions = (
    <>
      <small className="spacer">{useDestination()}</small>
      <button type="button" onClick={() => showSettings()}>
        Settings
      </button>
      <button type="submit" className="primary" disabled={busy}>
        Ask
      </button>
    </>
  )
  const stop = (
    <button type="button" onClick={stopAsking}>
      Stop
    </button>
  )
  return (
    <Dialog title="Ask about a code">
      <Form className="ask" onSubmit={() => start(() => call('models.ask', { id, about }))} actions={actions}>
        <div className="field-row">
          <Field label="Code">
            <input
              required
              pattern=".*\S.*"
              maxLength={12}
              value={code}
              onChange={({ target }) => setCode(target.value)}
            />
          </Field>
          <Field label="Question">
            <input
              data-autofocus={firstCode ? true : undefined}
              placeholder="Why is it included, or why not?"
              maxLength={MAX_QUESTION_CHARACTERS}
              value={question}
              onChange={({ target }) => setQuestion(target.value)}
            />
          </Field>
        </div>
        {busy && <Working action={stop}>The model is reading the note and the book…</Working>}
        <Problem>{problem}</Problem>
        {answer && <Answer {...answer} />}
        <details onToggle={({ currentTarget }) => setPreviewing(currentTarget.open)}>
          <summary className="muted">What is sent</summary>
          {previewing && about.code && <OutgoingText id={id} about={about} />}
        </details>
      </Form>
    </Dialog>
  )
}
