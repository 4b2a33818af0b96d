SELECT x_key, o_key, creator_key, state, flag_due FROM games
WHERE id = ANY (ARRAY(SELECT json_array_elements_text($1::json)))
ORDER BY id FOR UPDATE
