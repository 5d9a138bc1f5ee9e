const MAX_FILES = 100;
const MAX_MEBIBYTES = 20;

/**
 * Reads a file into the form that `chat.send` takes. Rejects, in words for its owner, one that the gateway would refuse
 * beside the `others` of its message.
 */
export async function readAttachment(file, others) {
  if (file.size === 0) throw new Error(`${file.name} is empty, so it was not attached.`);
  if (others.length >= MAX_FILES) throw new Error(`${file.name} was not attached: a message may carry ${MAX_FILES} files.`);
  const taken = others.reduce((sum, { content }) => sum + sizeOf(content), 0);
  if (taken + file.size > MAX_MEBIBYTES * 1024 * 1024) {
    throw new Error(`${file.name} was not attached: a message may carry ${MAX_MEBIBYTES} MiB of files.`);
  }
  const address = await new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.onerror = () => reject(new Error(`${file.name} could not be read.`));
    reader.readAsDataURL(file);
  });
  const content = address.slice(address.lastIndexOf(',') + 1);
  return { fileName: file.name, mimeType: file.type || 'application/octet-stream', content };
}

/** The number of bytes that a text in base64 holds. */
export function sizeOf(content) {
  return (content.length / 4) * 3 - content.slice(-2).replace(/[^=]/g, '').length;
}
