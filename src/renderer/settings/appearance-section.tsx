import { Field, Select } from '../ui/form.tsx'
import { changeSettings, useSettings, ZOOM_STEPS } from './settings.ts'

const THEMES = { system: 'Follow the system', light: 'Light', dark: 'Dark' }
// Percentages as keys keep their order, which 0.8 and 1 would not.
const ZOOMS = Object.fromEntries(ZOOM_STEPS.map((zoom) => Math.round(zoom * 100)).map((size) => [size, `${size}%`]))

export function AppearanceSection() {
  const { theme, zoom } = useSettings()
  return (
    <div className="field-row">
      <Field label="Theme">
        <Select value={theme} options={THEMES} onChange={(theme) => changeSettings({ theme })} />
      </Field>
      <Field label="Text size">
        <Select
          value={String(Math.round(zoom * 100))}
          options={ZOOMS}
          onChange={(size) => changeSettings({ zoom: Number(size) / 100 })}
        />
      </Field>
    </div>
  )
}
