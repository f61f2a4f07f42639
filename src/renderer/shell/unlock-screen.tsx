import { useState } from 'react'
import type { Session } from '../../shared/contract/session.ts'
import { Failure } from '../../shared/failure.ts'
import { MIN_PASSPHRASE_LENGTH } from '../../shared/field-lengths.ts'
import { call } from '../api.ts'
import { RestoreDialog } from '../privacy/passphrase-dialogs.tsx'
import { showDialog, useDialog } from '../ui/dialog.tsx'
import { Field, Form, Problem } from '../ui/form.tsx'
import { Brand } from './brand.tsx'
import { enterSession, startSession } from './session.ts'

const REQUIRED_LEAD =
  'Your administrator requires Leadterm to lock when idle, which needs a passphrase. If it is lost, the cases cannot be recovered.'

const WORDING = {
  'choose-passphrase': {
    heading: 'Protect your cases',
    lead: 'This computer has no keyring, so a passphrase encrypts the cases that you save. If it is lost, they cannot be recovered.',
    submit: 'Set passphrase',
  },
  locked: { heading: 'Unlock your cases', lead: 'Enter the passphrase for this computer.', submit: 'Unlock' },
  paused: {
    heading: 'Leadterm is locked',
    lead: 'Enter your passphrase to go on where you left off.',
    submit: 'Unlock',
  },
  unreadable: { heading: 'Your cases cannot be opened', lead: 'Nothing in them was changed.', submit: 'Try again' },
}

export function UnlockScreen({ session }: { session: Exclude<Session, { state: 'open' }> }) {
  const [passphrase, setPassphrase] = useState('')
  const [repeated, setRepeated] = useState('')
  const { heading, lead, submit } = WORDING[session.state]
  const choosing = session.state === 'choose-passphrase'
  const required = choosing && session.required
  const paused = session.state === 'paused'
  const { dialog } = useDialog()

  async function unlock(): Promise<void> {
    if (session.state === 'unreadable') return startSession()
    if (choosing && passphrase !== repeated) throw new Failure('The two passphrases differ. Type them again.')
    await enterSession(await call('session.unlock', { passphrase }))
  }

  const actions = (
    <>
      {!paused && !required && (
        <button type="button" onClick={() => call('session.workWithoutSaving').then(enterSession)}>
          Work without saving
        </button>
      )}
      <button type="submit" className="primary">
        {submit}
      </button>
    </>
  )
  return (
    <main className="unlock">
      <Brand />
      <Form className="card" onSubmit={unlock} actions={actions}>
        <h1>{heading}</h1>
        <p className="muted">{required ? REQUIRED_LEAD : lead}</p>
        {session.state === 'unreadable' ? (
          <Problem>{session.problem}</Problem>
        ) : (
          <Field label="Passphrase" hint={choosing && `At least ${MIN_PASSPHRASE_LENGTH} characters.`}>
            <input
              // biome-ignore lint/a11y/noAutofocus: it is the screen's only task
              autoFocus
              type="password"
              value={passphrase}
              onChange={(event) => setPassphrase(event.target.value)}
            />
          </Field>
        )}
        {choosing && (
          <Field label="Repeat it">
            <input type="password" value={repeated} onChange={(event) => setRepeated(event.target.value)} />
          </Field>
        )}
      </Form>
      {!paused && (
        <button
          type="button"
          className="quiet"
          onClick={() => showDialog(<RestoreDialog replaces={!choosing || required} />)}
        >
          Restore a backup
        </button>
      )}
      {dialog?.type === RestoreDialog && !paused && dialog}
    </main>
  )
}
