import { type ReactNode, useState } from 'react'
import { FormDialog } from './dialog.tsx'
import { Field } from './form.tsx'

interface ReasonDialogProps {
  title: string
  submitLabel: string
  children: ReactNode
  onSubmit(reason: string): unknown
}

export function ReasonDialog({ children, onSubmit, ...dialog }: ReasonDialogProps) {
  const [reason, setReason] = useState('')
  return (
    <FormDialog {...dialog} size="narrow" disabled={!reason.trim()} onSubmit={() => onSubmit(reason.trim())}>
      <p>{children}</p>
      <Field label="Reason">
        <input maxLength={1000} value={reason} onChange={(event) => setReason(event.target.value)} />
      </Field>
    </FormDialog>
  )
}
