import { h, render } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { toast } from '../ui/toast.js';

const MAX_MEBIBYTES = 20;

export function fileChip({ fileName, mimeType }, ...extras) {
  const kind = mimeType?.startsWith('image/') ? 'image' : 'file';
  return h('li', { class: 'file' }, icon(kind), h('span', { class: 'clipped' }, fileName || kind), extras);
}

/** The images and PDFs of the message that is being written, in the form that `chat.send` takes. */
export class Attachments {
  #list;
  #types;
  #afterRemoval;
  #files = [];

  constructor(list, types, afterRemoval) {
    this.#list = list;
    this.#types = types;
    this.#afterRemoval = afterRemoval;
  }

  get all() {
    return this.#files;
  }

  set all(files) {
    this.#files = files;
    render(this.#list, files.map((file) => fileChip(file, this.#removeButton(file))));
  }

  async add(files) {
    for (const file of [...files]) {
      const mimeType = typeOf(file);
      if (!this.#types.includes(mimeType)) {
        toast(`${file.name} is not a PDF, nor a PNG, JPEG, GIF or WebP image.`);
      } else if (this.#bytes() + file.size > MAX_MEBIBYTES * 1024 * 1024) {
        toast(`${file.name} does not fit: a message may carry ${MAX_MEBIBYTES} MiB of files.`);
      } else {
        await base64(file).then(
          (content) => (this.all = [...this.all, { fileName: file.name, mimeType, content }]),
          () => toast(`${file.name} could not be read.`),
        );
      }
    }
  }

  #bytes() {
    return this.#files.reduce((sum, file) => sum + (file.content.length * 3) / 4, 0);
  }

  #removeButton(file) {
    const onclick = () => {
      this.all = this.all.filter((other) => other !== file);
      this.#afterRemoval();
    };
    const label = `Remove ${file.fileName}`;
    return h('button', { type: 'button', class: 'quiet small', 'aria-label': label, onclick }, icon('close'));
  }
}

/** A browser takes the type from the system, which may not know PDFs. */
function typeOf({ name, type }) {
  return ['', 'application/octet-stream'].includes(type) && /\.pdf$/i.test(name) ? 'application/pdf' : type;
}

function base64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.slice(reader.result.indexOf(',') + 1));
    reader.onerror = reject;
    reader.readAsDataURL(file);
  });
}
