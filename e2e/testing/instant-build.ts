// A repository whose `gradlew` is a stand-in, for tests that measure Countersign and not Gradle.
import type { Step } from "../../examples/scripted-agent/script";
import type { Installation } from "./installation";
import { recordRed, submit } from "./stories";

export const GRADLEW =
  String.raw`# A stand-in for Gradle: it compiles nothing, and writes the lines that our init scripts would.
# The test calc.NameTest passes exactly when src/main/java/calc/Name.java is there.
for word; do case $word in -Dcountersign.folder=*) folder=$(echo "$word" | cut -d= -f2-) ;; esac; done
if [[ " $* " == *" countersignDetect "* ]]; then
  printf '{"kind":"project","path":":","folder":"%s","buildFolder":"%s/build","tasks":["test","assemble"],"testTasks":["test"],"sourceSets":[{"name":"test","runAsTests":true,"folders":[{"path":"%s/src/test/java","includes":[]}]}]}\n' "$PWD" "$PWD" "$PWD" >"$folder/layout.jsonl"
  exit 0
fi
plan=$(<"$folder/plan.json")
failed=0
exec >"$folder/report.jsonl"
for file in src/test/java/calc/*Test.java; do
  [[ $file =~ ([^/]*)Test.java$ ]] && name=@{BASH_REMATCH[1]}
  [[ $plan == *'"tasks":[]'* && $plan != *"calc.@{name}Test"* ]] && continue
  if [[ -e src/main/java/calc/$name.java ]]; then status=SUCCESS errors=; else status=FAILURE errors='"java.lang.AssertionError: not there yet"' failed=1; fi
  printf '{"kind":"test","task":":test","suite":"calc.%sTest","name":"works","status":"%s","process":"1","unstarted":false,"durationMs":1,"errors":[%s],"stack":[]}\n' "$name" $status "$errors"
done
((failed)) && echo '{"kind":"failed","task":":test","messages":["There were failing tests."]}'
exit $failed
`.replaceAll("@{", "${");

export function addInstantRepository(installation: Installation, name = "instant") {
  // Budgets are not what these tests are about.
  const settings = { budget: { task: { turns: 1000 }, day: { turns: 100_000 } } };
  return installation.addRepository(name, { files: { gradlew: GRADLEW }, settings });
}

/** A change of two new files, so that tasks never conflict. The coder's steps can be played any number of times. */
export function feature(name: string, text = "done") {
  const product = `src/main/java/calc/${name}.java`;
  const write: Step = { write: product, text: `// ${text}\n` };
  const steps: Step[] = [
    { write: `src/test/java/calc/${name}Test.java`, text: `// Tests ${name}.\n` },
    write,
    { remove: product },
    recordRed("not there yet"),
    write,
    submit(),
  ];
  return {
    product,
    steps,
    proposal: { targetTests: [{ task: "test", filter: `calc.${name}Test` }] },
  };
}
