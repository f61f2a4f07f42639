import type { ComponentProps, ReactNode } from 'react'
import { type Command, keyCaps, runCommand } from './command.ts'

export function Keys({ keys }: { keys?: string }) {
  return keys ? (
    <span className="keys">
      {keyCaps(keys).map((cap) => (
        <kbd key={cap}>{cap}</kbd>
      ))}
    </span>
  ) : null
}

interface CommandButtonProps extends Omit<ComponentProps<'button'>, 'command'> {
  command: Command
  icon?: ReactNode
  /** Without one, the button is its icon, named by the command's title. */
  label?: string
  showKey?: boolean
}

export function CommandButton({ command, icon, label, showKey, ...button }: CommandButtonProps) {
  const keys = command.keys?.[0]
  return (
    <button
      {...button}
      type="button"
      aria-label={label ?? command.title}
      title={keys ? `${command.title} (${keyCaps(keys).join('+')})` : command.title}
      onClick={() => runCommand(command)}
    >
      {icon}
      {label}
      {showKey && <Keys keys={keys} />}
    </button>
  )
}
