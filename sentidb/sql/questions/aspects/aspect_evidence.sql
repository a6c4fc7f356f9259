-- How an aspect fares in one slice beside another, as a z-score, from their sizes and the reviews with opinions on it.
-- The share of praise decides. Where that says nothing, as of a complaint that nobody praises, how many complain does.
-- Null where neither side has five such reviews.
create or replace function sentidb_store.aspect_evidence(
    size_a float8, praised_a float8, criticised_a float8, size_b float8, praised_b float8, criticised_b float8
)
returns float8 language sql immutable parallel safe
return (
    select case
        when greatest(praised_a, criticised_a, praised_b, criticised_b) < 5 then null
        when mostly_complaints and abs(by_complaints) > coalesce(abs(by_praise), 0)
            and by_complaints * coalesce(by_praise, 0) >= 0 then by_complaints
        else by_praise
    end
    from (
        select
            case when least(praised_a + criticised_a, praised_b + criticised_b) >= 5 then
                sentidb.difference_z(praised_a, praised_b, praised_a + criticised_a, praised_b + criticised_b)
            end as by_praise,
            sentidb.difference_z(criticised_b, criticised_a, size_b, size_a) as by_complaints,
            case
                when criticised_a * size_b > criticised_b * size_a then criticised_a >= greatest(5, praised_a)
                else criticised_b >= greatest(5, praised_b)
            end as mostly_complaints
    ) as tests
);
