/** What fiber needs of a renderer, doing nothing. A world on it runs in full and draws nothing. */
export interface NullRenderer {
  readonly isNullRenderer: true
  render(): void
  setSize(): void
  setPixelRatio(): void
}

export function createNullRenderer(): NullRenderer {
  return { isNullRenderer: true, render() {}, setSize() {}, setPixelRatio() {} }
}

export function isNullRenderer(renderer: unknown): renderer is NullRenderer {
  return (renderer as Partial<NullRenderer>).isNullRenderer === true
}
