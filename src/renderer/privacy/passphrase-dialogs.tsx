import { type ReactNode, useState } from 'react'
import { Failure } from '../../shared/failure.ts'
import { MIN_PASSPHRASE_LENGTH } from '../../shared/field-lengths.ts'
import { call } from '../api.ts'
import { closeCase } from '../case/open-case.ts'
import { announce } from '../shell/notices.tsx'
import { startSession } from '../shell/session.ts'
import { FormDialog } from '../ui/dialog.tsx'
import { Field } from '../ui/form.tsx'
import { refreshPrivacy, usePrivacy } from './status.ts'

interface PassphraseFieldProps {
  label: string
  hint?: ReactNode
  value: string
  onChange(value: string): void
}

const PassphraseField = ({ label, hint, value, onChange }: PassphraseFieldProps) => (
  <Field label={label} hint={hint}>
    <input type="password" value={value} onChange={(event) => onChange(event.target.value)} />
  </Field>
)

/** Two fields, and the passphrase once they agree. */
function useNewPassphrase(label: string) {
  const [passphrase, setPassphrase] = useState('')
  const [repeated, setRepeated] = useState('')
  const hint = `At least ${MIN_PASSPHRASE_LENGTH} characters. If it is lost, nobody can recover what it protects.`
  return {
    fields: (
      <>
        <PassphraseField label={label} hint={hint} value={passphrase} onChange={setPassphrase} />
        <PassphraseField label="Repeat it" value={repeated} onChange={setRepeated} />
      </>
    ),
    agreed(): string {
      if (passphrase !== repeated) throw new Failure('The two passphrases differ. Type them again.')
      return passphrase
    },
  }
}

export function PassphraseDialog() {
  const { hasPassphrase } = usePrivacy()
  const [current, setCurrent] = useState('')
  const { fields, agreed } = useNewPassphrase('New passphrase')
  async function submit(): Promise<void> {
    await call('privacy.setPassphrase', { current, passphrase: agreed() })
    await refreshPrivacy()
    announce('The passphrase is set.')
  }
  const title = hasPassphrase ? 'Change the passphrase' : 'Set a passphrase'
  return (
    <FormDialog title={title} size="narrow" submitLabel="Set passphrase" onSubmit={submit}>
      {hasPassphrase ? (
        <PassphraseField label="Current passphrase" value={current} onChange={setCurrent} />
      ) : (
        <p>It replaces the system's keyring. Leadterm will ask for it at each start, and after locking.</p>
      )}
      {fields}
    </FormDialog>
  )
}

export function BackupDialog() {
  const { fields, agreed } = useNewPassphrase('Passphrase for the backup')
  async function submit(): Promise<void> {
    const path = await call('privacy.backUp', { passphrase: agreed() })
    if (path) announce(`Backed up to ${path}`)
  }
  return (
    <FormDialog title="Back up the cases" size="narrow" submitLabel="Choose where" onSubmit={submit}>
      <p>One encrypted file holds every case, version and log. It opens on any workstation. API keys are left out.</p>
      {fields}
    </FormDialog>
  )
}

export function RestoreDialog({ replaces }: { replaces: boolean }) {
  const [passphrase, setPassphrase] = useState('')
  const [replace, setReplace] = useState(false)
  async function submit(): Promise<void> {
    await closeCase()
    const restored = await call('session.restore', { passphrase, replace })
    if (!restored) return
    await startSession()
    const unlocking = usePrivacy.getState().hasPassphrase
      ? " From now on the backup's passphrase unlocks Leadterm."
      : ''
    const earlier = restored.setAsideIn ? ` The earlier cases are in ${restored.setAsideIn}.` : ''
    announce(`The backup is restored.${unlocking}${earlier}`, { stays: true })
  }
  return (
    <FormDialog
      title="Restore a backup"
      size="narrow"
      submitLabel="Choose the file"
      disabled={replaces && !replace}
      onSubmit={submit}
    >
      <PassphraseField label="Passphrase of the backup" value={passphrase} onChange={setPassphrase} />
      {replaces && (
        <label className="check">
          <input type="checkbox" checked={replace} onChange={(event) => setReplace(event.target.checked)} />
          Set aside the cases on this computer. They move to a folder of their own, and are not merged or erased.
        </label>
      )}
    </FormDialog>
  )
}
