async function childrenOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader()
  const children: FileSystemEntry[] = []
  // A reader gives a hundred at a time.
  for (;;) {
    const more = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject))
    if (more.length === 0) return children.filter(({ name }) => !name.startsWith('.'))
    children.push(...more)
  }
}

async function filesUnder(entry: FileSystemEntry): Promise<File[]> {
  if (entry.isFile)
    return [await new Promise((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject))]
  const children = await childrenOf(entry as FileSystemDirectoryEntry)
  return (await Promise.all(children.map(filesUnder))).flat()
}

/** The files of a drop, with those inside its folders. Call it during the event, after which the items are gone. */
export async function droppedFiles({ items }: DataTransfer): Promise<File[]> {
  const found = [...items].map(async (item) => {
    const entry = item.webkitGetAsEntry()
    return entry?.isDirectory ? filesUnder(entry) : (item.getAsFile() ?? [])
  })
  return (await Promise.all(found)).flat()
}
