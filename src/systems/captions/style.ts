/** All is inside `:where`, so that any rule of the page's own wins. */
export const STYLE = `
:where(.backlot-captions) {
  position: absolute;
  left: 0;
  right: 0;
  bottom: var(--backlot-captions-bottom, calc(env(safe-area-inset-bottom, 0px) + 5%));
  padding: 0 12px;
  pointer-events: none;
  color: var(--backlot-captions-ink, #fffdf5);
  font: var(--backlot-captions-font, 500 clamp(14px, 1.2vw + 5px, 20px) / 1.35 system-ui, sans-serif);
}
:where(.backlot-captions-lines) {
  display: flex;
  flex-direction: column;
  align-items: center;
  gap: 0.25em;
}
:where(.backlot-caption) {
  box-sizing: border-box;
  max-width: min(100%, 42em);
  padding: 0.32em 0.85em 0.36em;
  border-radius: 0.45em;
  background: var(--backlot-captions-fill, #0d1119d9);
  box-shadow: 0 0 0 1px #ffffff1f, 0 2px 12px #00000040;
  text-align: start;
  overflow-wrap: anywhere;
  transition: font-size 160ms ease-out;
}
:where(.backlot-caption:not(:last-child)) {
  font-size: 0.82em;
}
:where(.backlot-caption-speaker) {
  margin-inline-end: 0.85em;
  color: var(--backlot-caption-speaker, #ffd37a);
  font-size: 0.74em;
  font-weight: 700;
  letter-spacing: 0.11em;
  text-transform: uppercase;
  vertical-align: 0.07em;
}
:where(.backlot-caption-speaker)::before {
  content: '';
  display: inline-block;
  width: 0.62em;
  height: 0.62em;
  margin-inline-end: 0.6em;
  border-radius: 50%;
  background: currentColor;
  opacity: 0.4;
}
:where(.backlot-caption:last-child .backlot-caption-speaker)::before {
  opacity: 1;
  box-shadow: 0 0 0.6em currentColor;
}
:where(.backlot-captions[data-calm] .backlot-caption) {
  transition: none;
}`

/** Out of sight, and still read aloud. It is set on the element, so that it holds where a page refuses style sheets. */
export const UNSEEN = 'position:absolute;width:1px;height:1px;overflow:hidden;clip-path:inset(50%);white-space:nowrap'
