import { CircleAlert } from 'lucide-react'
import { type ReactNode, type SelectHTMLAttributes, useState } from 'react'
import { messageOf } from '../../shared/failure.ts'

export function Field({ label, hint, children }: { label: string; hint?: ReactNode; children: ReactNode }) {
  return (
    <div className="field">
      {/* biome-ignore lint/a11y/noLabelWithoutControl: the control is the child */}
      <label>
        <span>{label}</span>
        {children}
      </label>
      {hint && <small>{hint}</small>}
    </div>
  )
}

interface SelectProps<Value> extends Omit<SelectHTMLAttributes<HTMLSelectElement>, 'value' | 'onChange'> {
  value: Value
  /** Each value's label. */
  options: Record<Value & string, string>
  onChange(value: NoInfer<Value>): void
}

export function Select<Value extends string>({ options, onChange, ...rest }: SelectProps<Value>) {
  return (
    <select {...rest} onChange={(event) => onChange(event.target.value as Value)}>
      {Object.entries<string>(options).map(([value, label]) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
    </select>
  )
}

interface CommitInputProps extends Omit<React.ComponentProps<'input'>, 'value'> {
  value: string
  onCommit(value: string): void
}

/** Reports its value on Enter or on losing focus, so that one edit is one step of undo and one line of the log. */
export function CommitInput({ value, onCommit, ...rest }: CommitInputProps) {
  const [draft, setDraft] = useState<string>()
  function commit(input: HTMLInputElement): void {
    if (draft !== undefined && draft !== value && input.reportValidity()) onCommit(draft.trim())
    setDraft(undefined)
  }
  return (
    <input
      {...rest}
      value={draft ?? value}
      onChange={(event) => setDraft(event.target.value)}
      onBlur={(event) => commit(event.target)}
      onKeyDown={(event) => event.key === 'Enter' && commit(event.currentTarget)}
    />
  )
}

export function Problem({ children }: { children?: ReactNode }) {
  return children ? (
    <div className="callout error" role="alert">
      <CircleAlert />
      <div>{children}</div>
    </div>
  ) : null
}

interface FormProps {
  className?: string
  onSubmit(): unknown
  children: ReactNode
  actions: ReactNode
}

/** A failure shows inside the form, and what was typed stays. */
export function Form({ className = '', onSubmit, children, actions }: FormProps) {
  const [problem, setProblem] = useState<string>()
  const [busy, setBusy] = useState(false)
  async function submit(): Promise<void> {
    setBusy(true)
    setProblem(undefined)
    await Promise.try(onSubmit).catch((error) => setProblem(messageOf(error)))
    setBusy(false)
  }
  return (
    <form
      className={`form ${className}`}
      aria-busy={busy}
      onSubmit={(event) => {
        event.preventDefault()
        if (!busy) void submit()
      }}
      onKeyDown={(event) => {
        if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey)) return
        event.preventDefault()
        event.currentTarget.requestSubmit()
      }}
    >
      <div className="form-body">{children}</div>
      <Problem>{problem}</Problem>
      <footer>{actions}</footer>
    </form>
  )
}
