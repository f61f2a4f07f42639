import { Dialog } from '../ui/dialog.tsx'
import type { Command } from './command.ts'
import { Keys } from './command-button.tsx'

export function ShortcutSheet({ commands }: { commands: Command[] }) {
  const withKeys = commands.filter(({ keys }) => keys)
  return (
    <Dialog title="Keyboard shortcuts" size="wide">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and must do so from the keyboard */}
      <div className="dialog-scroll" tabIndex={0}>
        <div className="shortcuts">
          {[...Map.groupBy(withKeys, ({ menu }) => menu)].map(([menu, listed]) => (
            <section key={menu}>
              <h3 className="eyebrow">{menu}</h3>
              <dl>
                {listed.map(({ title, keys }) => (
                  <div key={title}>
                    <dt>{title}</dt>
                    <dd>
                      <Keys keys={keys?.[0]} />
                    </dd>
                  </div>
                ))}
              </dl>
            </section>
          ))}
        </div>
      </div>
    </Dialog>
  )
}
