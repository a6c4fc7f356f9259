-- Wilson's score interval, which stays within 0 and 1 and is honest about small counts.
create or replace function sentidb.share_bound(hits float8, total float8, z float8)
returns float8 language sql immutable parallel safe
return case when hits <= total then
    (hits + z * z / 2 + z * sqrt(hits * (total - hits) / nullif(total, 0) + z * z / 4)) / (total + z * z)
end;

comment on function sentidb.share_bound is 'An end of the Wilson interval of a share: z = -1.96 and 1.96 give the 95% interval.';
