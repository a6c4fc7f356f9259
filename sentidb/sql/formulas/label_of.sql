-- The name of a label that is stored as a sign.
create or replace function sentidb_store.label_of(sign integer)
returns text language sql immutable parallel safe
return case sign when 1 then 'positive' when -1 then 'negative' when 0 then 'neutral' end;
