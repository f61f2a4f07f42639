// Electron's security checklist. Every address here is the test's own loopback server.
import { writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { test as base, expect, shortNote } from './fixtures.ts'

const test = base.extend<{ site: { url: string; connections: unknown[] } }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  site: async ({}, use) => {
    const connections = []
    const server = createServer((_request, response) => response.end('Another site'))
    server.on('connection', (socket) => connections.push(socket))
    await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve))
    await use({ url: `http://127.0.0.1:${server.address().port}/`, connections })
    server.closeAllConnections()
    server.close()
  },
})

test('the page is sandboxed, has only its bridge, and is granted no permission', async ({ leadterm, workbench }) => {
  const preferences = await leadterm.app.evaluate(({ BrowserWindow }) =>
    BrowserWindow.getAllWindows()[0].webContents.getLastWebPreferences(),
  )
  expect(preferences).toMatchObject({
    sandbox: true,
    contextIsolation: true,
    webSecurity: true,
    nodeIntegration: false,
    allowRunningInsecureContent: false,
    experimentalFeatures: false,
    webviewTag: false,
  })
  const { page } = workbench
  expect(await page.evaluate(() => Object.keys(window.leadterm))).toEqual(['request', 'on', 'importDropped'])
  for (const name of ['camera', 'microphone', 'geolocation', 'clipboard-read'])
    expect(await page.evaluate(async (name) => (await navigator.permissions.query({ name })).state, name)).toBe(
      'denied',
    )
  expect(await page.evaluate(() => Notification.requestPermission())).toBe('denied')
})

test('the page cannot fetch, run inline script, open a window or navigate', async ({ leadterm, workbench, site }) => {
  const { page } = workbench
  const outcome = await page.evaluate(async (url) => {
    const add = (tag, properties) => document.body.appendChild(Object.assign(document.createElement(tag), properties))
    add('script', { textContent: 'window.inlineRan = true' })
    add('iframe', { src: url })
    const image = await add('img', { src: url })
      .decode()
      .then(
        () => 'shown',
        () => 'refused',
      )
    const fetched = await fetch(url, { mode: 'no-cors' }).then(
      () => 'fetched',
      () => 'refused',
    )
    return { image, fetched, opened: window.open(url), inlineRan: 'inlineRan' in window }
  }, site.url)
  expect(outcome).toEqual({ image: 'refused', fetched: 'refused', opened: null, inlineRan: false })

  const navigation = await leadterm.app.evaluate(({ BrowserWindow }, url) => {
    const [{ webContents }, ...others] = BrowserWindow.getAllWindows()
    return new Promise((resolve) => {
      webContents.once('will-frame-navigate', (event) => resolve({ refused: event.defaultPrevented, others }))
      void webContents.executeJavaScript(`location.href = '${url}'`)
    })
  }, site.url)
  expect(navigation).toEqual({ refused: true, others: [] })
  await leadterm.quit()
  // Each refusal is logged, and nothing else may be.
  expect(leadterm.pageErrors.splice(0).filter((error) => !/Content Security Policy/.test(error))).toEqual([])
  expect(site.connections).toEqual([])
})

test('Chromium reaches no host, even when the main process asks', async ({ leadterm, site }) => {
  await (await leadterm.launch()).choosePassphrase()
  const answer = leadterm.app.evaluate(({ net }, url) => net.fetch(url).then(({ status }) => status), site.url)
  await expect(answer).rejects.toThrow('ERR_NAME_NOT_RESOLVED')
  expect(site.connections).toEqual([])
})

test("the app's scheme serves nothing outside the window's bundle", async ({ leadterm }) => {
  await leadterm.launch()
  const paths = ['index.html', '../main/app.js', '%2e%2e/main/app.js', '..%2fmain/app.js', '..\\main\\app.js']
  const statuses = await leadterm.app.evaluate(({ BrowserWindow }, paths) => {
    const { session } = BrowserWindow.getAllWindows()[0].webContents
    return Promise.all(paths.map(async (path) => (await session.fetch(`app://leadterm/${path}`)).status))
  }, paths)
  expect(statuses).toEqual([200, 404, 404, 404, 404])
})

test('a page of another origin in the same window is refused every request', async ({ leadterm, workbench }) => {
  await workbench.codeNote(shortNote())
  await workbench.saved()
  const replies = await leadterm.app.evaluate(async ({ BrowserWindow }) => {
    const [{ webContents }] = BrowserWindow.getAllWindows()
    await webContents.loadURL('data:text/html,Another page')
    return webContents.executeJavaScript(
      `Promise.all([leadterm.request('cases.list', { search: '', sort: 'newest' }), leadterm.importDropped([])])`,
    )
  })
  expect(replies).toEqual(Array(2).fill({ error: 'The request did not come from the Leadterm window.' }))
})

test("the window obeys the administrator's policy", async ({ leadterm, model }, testInfo) => {
  const baseUrl = `https://model.localhost:${new URL(model.url).port}`
  const policy = testInfo.outputPath('policy.json')
  writeFileSync(policy, JSON.stringify({ remoteModels: false, endpoint: { provider: 'openai', baseUrl } }))
  const workbench = await (await leadterm.launch({ env: { LEADTERM_POLICY: policy } })).choosePassphrase()
  await expect(workbench.page.getByText('A qualified coder must review every code')).toBeVisible()
  await workbench.press('ControlOrMeta+,')
  await workbench.dialog.getByRole('combobox', { name: 'Engine' }).selectOption({ label: 'Direct' })
  await expect(workbench.dialog.getByRole('textbox', { name: 'Address' })).toHaveValue(baseUrl)
  await expect(workbench.dialog.getByRole('alert')).toContainText('Your administrator has turned remote models off')
  await workbench.closeDialog()
  const open = await workbench.submitNote(shortNote())
  await expect(open.codes.getByRole('alert')).toContainText('Your administrator has turned remote models off')
})
