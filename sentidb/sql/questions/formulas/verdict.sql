-- 1 or -1 where counts lean clearly and by more than chance (by default at the 1% level), else 0.
create or replace function sentidb_store.verdict(
    positive float8, negative float8, all_positive float8, all_negative float8, min_g2 float8 default 6.63
)
returns integer language sql immutable parallel safe
return case
    when abs(sentidb.leaning(positive, negative, all_positive, all_negative)) >= 1
        and sentidb.g_squared(positive, negative, all_positive, all_negative) >= min_g2
    then sign(positive * all_negative - negative * all_positive)::integer
    else 0
end;
