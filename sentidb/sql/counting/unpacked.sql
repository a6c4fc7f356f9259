-- One of the three numbers in an entry of `documents.counts`.
create or replace function sentidb_store.unpacked(counts bigint, what text)
returns integer language sql immutable parallel safe
return (case what when 'tokens' then counts >> 42 when 'sentences' then counts >> 21 else counts end & 2097151)::integer;
