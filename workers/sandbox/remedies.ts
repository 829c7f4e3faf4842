import which from "which";

const installers = {
  "apt-get": "sudo apt-get install -y",
  dnf: "sudo dnf install -y",
  pacman: "sudo pacman -S",
  brew: "brew install",
  micromamba: "micromamba install -c conda-forge",
};

/** Kernel settings that keep bubblewrap from making a user namespace. */
const obstacles = [
  {
    setting: "kernel/apparmor_restrict_unprivileged_userns",
    bad: "1",
    good: "0",
    cause: "AppArmor restricts user namespaces, as Ubuntu does by default",
  },
  { setting: "kernel/unprivileged_userns_clone", bad: "0", good: "1", cause: "only root may make user namespaces" },
  { setting: "user/max_user_namespaces", bad: "0", good: "15000", cause: "user namespaces are turned off" },
];

export function installLine(packages: string[]): string {
  const found = Object.entries(installers).find(([manager]) => which.sync(manager, { nothrow: true }));
  return `${found?.[1] ?? installers["apt-get"]} ${packages.join(" ")}`;
}

/** The likely cause of a sandbox that does not start, and its fix. `read` gives a kernel setting's value. */
export async function namespaceFix(read: (setting: string) => Promise<string>): Promise<string> {
  for (const { setting, bad, good, cause } of obstacles) {
    if ((await read(setting)).trim() !== bad) continue;
    return `${cause}; run: sudo sysctl -w ${setting.replace("/", ".")}=${good}`;
  }
  return (
    "the system refused to set it up; in a container, allow user namespaces with: --security-opt seccomp=unconfined " +
    "--security-opt apparmor=unconfined --security-opt systempaths=unconfined"
  );
}
