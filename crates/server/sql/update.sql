UPDATE games
SET version = new.version, machine_due = new.machine_due,
    changed_at = new.changed_at, state = new.state
FROM json_to_recordset($1::json) AS new (
    id text, version bigint, machine_due bigint, changed_at bigint, state text)
WHERE games.id = new.id
