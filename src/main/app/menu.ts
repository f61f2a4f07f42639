import { Menu, type MenuItemConstructorOptions } from 'electron'
import type { MenuItem } from '../../shared/contract/session.ts'

const separator = { type: 'separator' } as const
const onMac = process.platform === 'darwin'

const NATIVE_ITEMS: Record<string, MenuItemConstructorOptions[]> = {
  File: [separator, { role: onMac ? 'close' : 'quit' }],
  Edit: [separator, { role: 'cut' }, { role: 'copy' }, { role: 'paste' }, { role: 'selectAll' }],
  View: [separator, { role: 'togglefullscreen' }],
  Help: onMac ? [] : [separator, { role: 'about' }],
}

/** The menus mirror the window's commands. The window handles their keys, since only it knows when the coder is typing. */
export function setMenu(items: MenuItem[], choose: (id: string) => void): void {
  const menus = Array.from(
    Map.groupBy(items, (item) => item.menu),
    ([label, members]): MenuItemConstructorOptions => ({
      label,
      submenu: [
        ...members.map(({ id, title, shortcut }) => ({
          id,
          label: title,
          // macOS ignores `registerAccelerator`, and would take a plain letter away from text fields.
          accelerator: onMac && !shortcut?.startsWith('CmdOrCtrl') ? undefined : shortcut,
          registerAccelerator: false,
          click: () => choose(id),
        })),
        ...(NATIVE_ITEMS[label] ?? []),
      ],
    }),
  )
  Menu.setApplicationMenu(Menu.buildFromTemplate(onMac ? [{ role: 'appMenu' }, ...menus] : menus))
}
