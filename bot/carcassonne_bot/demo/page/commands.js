// Appended to simcord's commands.js, and so within the scope of its names.

export class UnclearCommand extends Error {}

/** Read a whole line, such as `/carcassonne move spot:12 rotation:0`, as Discord does on a paste. */
export function readCommandLine(line, entries, people) {
  if (!entries.length) throw new UnclearCommand("Commands do not work in direct messages. ☰ leads back to the channel.");
  const text = line.trim().slice(1).replace(/\s+/g, " ");
  const entry = entries.find(({ invocation }) => `${text} `.toLowerCase().startsWith(`${invocation} `));
  if (!entry) throw new UnclearCommand("There is no such command. Type / to see them all.");

  const typed = splitOptions(text.slice(entry.invocation.length), entry);
  const options = {};
  for (const option of entry.options) {
    if (typed.has(option.name)) options[option.name] = readOption(option, typed.get(option.name), people);
    else if (option.required) throw new UnclearCommand(`This command needs ${option.name}: and a value.`);
  }
  return { command_id: entry.commandId, path: entry.path, schema_fingerprint: entry.schemaFingerprint, options };
}

function splitOptions(text, entry) {
  const names = entry.options.map(({ name }) => name);
  const notAnOption = (words) => new UnclearCommand(names.length
    ? `"${words}" is not an option. Write name:value, with these names: ${names.join(", ")}.`
    : `/${entry.invocation} has no options.`);

  const [unnamed, ...parts] = text.split(/ ([a-z][\w-]*):/i);
  if (unnamed) throw notAnOption(unnamed.trim());
  const typed = new Map();
  for (let index = 0; index < parts.length; index += 2) {
    const name = parts[index].toLowerCase();
    if (!names.includes(name)) throw notAnOption(name);
    if (typed.has(name)) throw new UnclearCommand(`${name} is given twice.`);
    typed.set(name, parts[index + 1].trim());
  }
  return typed;
}

function readOption(option, text, people) {
  if (!text) throw new UnclearCommand(`${option.name} needs a value.`);
  const choices = choicesFor(option, people);
  if (choices.length) {
    const isTyped = (word) => String(word).toLowerCase() === text.replace(/^@/, "").toLowerCase();
    const choice = choices.find(({ name, value }) => isTyped(name) || isTyped(value));
    if (choice) return option.type === "boolean" ? choice.value : String(choice.value);
    throw new UnclearCommand(`${option.name} must be one of: ${choices.map(({ name }) => name).join(", ")}.`);
  }
  if (validateOptionInput(option, text).code) {
    throw new UnclearCommand(`${option.name} cannot be "${text}". Choose the command from the list to see what fits.`);
  }
  return text;
}

function choicesFor(option, people) {
  if (option.type === "boolean") return [{ name: "True", value: true }, { name: "False", value: false }];
  if (option.type === "user") return people;
  return option.choices ?? [];
}
