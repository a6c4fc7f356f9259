-- One row is a cell on or above the diagonal of X'X, for a matrix X that is given as the rows, columns and values of
-- its entries that are not 0.
create or replace function sentidb_store.cross_products(row_nos integer[], column_nos integer[], entries float8[])
returns table (i integer, j integer, product float8)
language sql immutable parallel safe rows 5000
as $$
    -- Eight rows at a time, since an executor's step costs far more than a multiplication.
    -- Rows that are about as full go together.
    with given as materialized (select unnest(row_nos) as r, unnest(column_nos) as c, unnest(entries) as x),
    ranked as (select r, row_number() over (order by count(*))::integer as rank from given group by r),
    tiles as materialized (
        select
            rank / 8 as tile, c,
            sum(case rank % 8 when 0 then x else 0 end) as x0, sum(case rank % 8 when 1 then x else 0 end) as x1,
            sum(case rank % 8 when 2 then x else 0 end) as x2, sum(case rank % 8 when 3 then x else 0 end) as x3,
            sum(case rank % 8 when 4 then x else 0 end) as x4, sum(case rank % 8 when 5 then x else 0 end) as x5,
            sum(case rank % 8 when 6 then x else 0 end) as x6, sum(case rank % 8 when 7 then x else 0 end) as x7
        from given join ranked using (r)
        group by 1, 2
    )
    select a.c, b.c, sum(
        a.x0 * b.x0 + a.x1 * b.x1 + a.x2 * b.x2 + a.x3 * b.x3 + a.x4 * b.x4 + a.x5 * b.x5 + a.x6 * b.x6 + a.x7 * b.x7
    )
    from tiles as a join tiles as b on a.tile = b.tile and a.c <= b.c
    group by a.c, b.c
$$;
