/** What git holds in place of a file that Git LFS keeps. */
export interface Pointer {
  sha: string;
  size: number;
}

export const LONGEST_POINTER = 1024;

const VERSION = "version https://git-lfs.github.com/spec/v1\n";

export function pointerIn(bytes: Buffer): Pointer | null {
  const text = bytes.length <= LONGEST_POINTER ? bytes.toString() : "";
  const [, sha, size] = (text.startsWith(VERSION) && /^oid sha256:([\da-f]{64})\nsize (\d+)$/m.exec(text)) || [];
  return sha ? { sha, size: Number(size) } : null;
}

export function pointerText({ sha, size }: Pointer): string {
  return `${VERSION}oid sha256:${sha}\nsize ${size}\n`;
}
