-- Two ids as one number, which is hashed faster than two. A plain shift would give (a, b) and (b, a) one hash.
create or replace function sentidb_store.term_key(first_id integer, second_id integer)
returns bigint language sql immutable parallel safe
return first_id * 3037000493::bigint + second_id;
