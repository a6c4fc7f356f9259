-- All reviews that are not in the slice.
create or replace function sentidb.rest_of(slice jsonb)
returns jsonb language sql stable parallel safe
return coalesce(slice, '{}') || jsonb_build_object('others', not coalesce((slice -> 'others')::boolean, false));

comment on function sentidb.rest_of is 'The slice of all reviews that are not in the given one.';
