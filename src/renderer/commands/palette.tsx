import { Command as Picker } from 'cmdk'
import { closeDialog, Dialog } from '../ui/dialog.tsx'
import { applies, type Command, runCommand } from './command.ts'
import { Keys } from './command-button.tsx'

function choose(command: Command): void {
  closeDialog()
  // The command may move focus, which it can do only once this dialog has let go of it.
  setTimeout(() => runCommand(command))
}

export function Palette({ commands }: { commands: Command[] }) {
  return (
    <Dialog title="Commands">
      <Picker className="picker" label="Command" loop>
        <Picker.Input placeholder="Type a command" />
        <Picker.List>
          {commands.filter(applies).map((command) => (
            <Picker.Item key={command.title} value={command.title} onSelect={() => choose(command)}>
              <span className="picker-lead muted">{command.menu}</span>
              <span className="spacer">{command.title}</span>
              <Keys keys={command.keys?.[0]} />
            </Picker.Item>
          ))}
        </Picker.List>
        <Picker.Empty>No command matches.</Picker.Empty>
      </Picker>
    </Dialog>
  )
}
