/** Where a runner keeps things that no agent or build may see. */
export interface Sandbox {
  mode: "required" | "off";
  /** Hidden from every confined process, as the user's home is: the data folder and the users' checkouts. */
  hidden: string[];
}

/** What one process may reach. Everything else outside the hidden folders is readable and not writable. */
export interface Policy {
  /** Folders that it may read and write, even inside a hidden one. */
  write: string[];
  /** Files and folders that it may read, even inside a hidden one. */
  read: string[];
  /** Existing paths inside `write` that it may not change, rename or remove. */
  frozen: string[];
  /** Existing paths inside `write` or `read` whose content it may not see. */
  masked: string[];
  /**
   * `host` means ports 80 and 443; `host:port` means that port alone. `localhost:PORT` is the runner's own loopback.
   * `*`, for trusted code only, means every host that has a name.
   */
  hosts: string[];
  /** Proxy variables to go out through, in place of the worker's own. In a sandbox, the process never sees them. */
  proxy?: Record<string, string>;
}
